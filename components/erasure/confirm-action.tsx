"use client";

import { type ReactElement, type ReactNode, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";

type Props<Input> = {
  title: string;
  description: string;
  trigger: ReactElement;
  confirm: string;
  action: Action<Input>;
  input: (values: Record<string, string>) => NoInfer<Input>;
  children?: ReactNode;
};

/** Asks for a reason before it acts. */
export function ConfirmAction<Input>({
  confirm,
  action,
  input,
  children,
  ...dialog
}: Props<Input>): ReactNode {
  const [open, setOpen] = useState(false);
  const form = useAction(action, { onDone: (): void => setOpen(false) });
  return (
    <Dialog {...dialog} open={open} onOpenChange={setOpen}>
      <Form form={form} input={input}>
        {children}
        <TextField name="reason" label="Reason" hint="Goes into the audit trail." />
        <SubmitButton variant="danger">{confirm}</SubmitButton>
      </Form>
    </Dialog>
  );
}
