"use client";

import type { ReactNode } from "react";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button } from "@/components/ui/button";
import { TextArea, TextField } from "@/components/ui/fields";
import type { Action } from "@/lib/action-result";
import type { RemovalInput } from "@/lib/signals/report";

export function RemoveValues({
  signal,
  remove,
}: {
  signal: string;
  remove: Action<RemovalInput, void>;
}): ReactNode {
  return (
    <ActionDialog
      trigger={
        <Button size="sm" variant="ghost">
          Remove values
        </Button>
      }
      title={`Remove values of ${signal}?`}
      description="Every value on these days goes for good, whatever the page's filters. The game can send them again."
      action={remove}
      input={({ from = "", to = "", reason = "" }, key): RemovalInput => ({ signal, from, to, reason, key })}
      submit="Remove"
      danger
    >
      <div className="grid grid-cols-2 gap-3">
        <TextField name="from" label="First day" type="date" />
        <TextField name="to" label="Last day" type="date" />
      </div>
      <TextArea name="reason" label="Reason" />
    </ActionDialog>
  );
}
