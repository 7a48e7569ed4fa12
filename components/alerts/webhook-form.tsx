"use client";

import { type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";

type Props = {
  isSet: boolean;
  save: Action<{ url: string | null }, void>;
  test: Action<Record<string, never>, void>;
};

export function WebhookForm({ isSet, save, test }: Props): ReactNode {
  const element = useRef<HTMLFormElement>(null);
  const [done, setDone] = useState<string | null>(null);
  const form = useAction(save, {
    onDone: () => {
      element.current?.reset();
      setDone(null);
    },
  });
  const trial = useAction(test, { onDone: () => setDone("The receiver took the test message.") });
  return (
    <Form
      ref={element}
      form={form}
      input={({ url = "", remove }): { url: string | null } => ({ url: remove ? null : url })}
      className="flex max-w-2xl flex-col gap-3"
    >
      <TextField
        name="url"
        label={isSet ? "New webhook address" : "Webhook address"}
        type="url"
        autoComplete="off"
        hint="A Slack incoming webhook, or any receiver of that format. The address is a secret, so only its host is shown again."
      />
      <div className="flex flex-wrap gap-2">
        <SubmitButton>Save webhook</SubmitButton>
        {isSet && (
          <>
            <Button disabled={trial.pending} onClick={(): void => trial.run({})}>
              Send a test message
            </Button>
            <SubmitButton variant="ghost" name="remove" value="yes">
              Remove webhook
            </SubmitButton>
          </>
        )}
      </div>
      {trial.message ? (
        <Notice tone="bad">{trial.message}</Notice>
      ) : (
        done && <Notice tone="good">{done}</Notice>
      )}
    </Form>
  );
}
