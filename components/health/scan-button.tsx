"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import { Form, SubmitButton } from "@/components/ui/form";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";

const POLL_MS = 2_000;

/** With no `action`, it only loads the page again when a scan under way has ended. */
export function ScanButton({ scanning, action }: { scanning: boolean; action?: Action<null> }): ReactNode {
  const router = useRouter();
  useEffect(() => {
    const poll = scanning ? setInterval(router.refresh, POLL_MS) : undefined;
    return (): void => clearInterval(poll);
  }, [scanning, router]);
  return action && <ScanForm scanning={scanning} action={action} />;
}

function ScanForm({ scanning, action }: { scanning: boolean; action: Action<null> }): ReactNode {
  return (
    <Form form={useAction(action)} input={() => null}>
      <SubmitButton variant="secondary" disabled={scanning}>
        {scanning ? "Scanning…" : "Scan again"}
      </SubmitButton>
    </Form>
  );
}
