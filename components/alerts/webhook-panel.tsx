"use client";

import { type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";

type Props = {
  host: string | null;
  save: Action<{ url: string | null }, void>;
  test: Action<Record<string, never>, void>;
};

function WebhookForm({ host, save, test }: Props): ReactNode {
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
        label={host ? "New webhook address" : "Webhook address"}
        type="url"
        autoComplete="off"
        hint="A Slack incoming webhook, or any receiver of that format. The address is a secret, so only its host is shown again."
      />
      <div className="flex flex-wrap gap-2">
        <SubmitButton>Save webhook</SubmitButton>
        {host && (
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

export function WebhookPanel(props: Props): ReactNode {
  const summary = props.host
    ? `Alerts go to ${props.host}, once on firing and once on recovery.`
    : "None is set, so alerts show only in the app.";
  return (
    <Panel id="webhook" title="Alert webhook" summary={summary}>
      <WebhookForm {...props} />
    </Panel>
  );
}
