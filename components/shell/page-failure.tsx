import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

export function PageFailure({ retry }: { retry: () => void }): ReactNode {
  return (
    <Notice tone="bad" title="This page could not be shown">
      <p data-page-error>If trying again does not help, the server’s log names the cause.</p>
      <Button className="mt-2" onClick={() => retry()}>
        Try again
      </Button>
    </Notice>
  );
}
