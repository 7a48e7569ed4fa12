import type { ComponentProps, ReactNode } from "react";
import { ActionDialog } from "@/components/ui/action-dialog";
import { TextArea } from "@/components/ui/fields";

/** Asks for a reason before it acts. */
export function ConfirmAction<Input, Value>({
  children,
  ...dialog
}: ComponentProps<typeof ActionDialog<Input, Value>>): ReactNode {
  return (
    <ActionDialog {...dialog} danger>
      {children}
      <TextArea name="reason" rows={2} label="Reason" hint="Goes into the audit trail with your name." />
    </ActionDialog>
  );
}
