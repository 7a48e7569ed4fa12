import { type ComponentProps, type ReactElement, type ReactNode, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Form, SubmitButton } from "@/components/ui/form";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";

type StepProps<Input, Value> = {
  action: Action<Input, Value>;
  input: ComponentProps<typeof Form<Input>>["input"];
  submit: string;
  danger?: boolean;
  /** Shown in place of the form once it has worked. Without it, the dialog closes. */
  result?: (value: Value) => ReactNode;
  children?: ReactNode;
};

function Step<Input, Value>(props: StepProps<Input, Value> & { close: () => void }): ReactNode {
  // The page refreshes under the dialog, and the action must rest on what its user began with.
  const [{ action, input, submit, danger, result, close, children }] = useState(props);
  const [outcome, setOutcome] = useState<ReactNode>();
  const form = useAction(action, { onDone: (value) => (result ? setOutcome(result(value)) : close()) });
  return (
    outcome ?? (
      <Form form={form} input={input}>
        {children}
        <SubmitButton variant={danger ? "danger" : "primary"}>{submit}</SubmitButton>
      </Form>
    )
  );
}

type Props<Input, Value> = StepProps<Input, Value> & {
  title: string;
  description: string;
  trigger: ReactElement;
};

/**
 * A dialog around one action, with the fields and `input` that it had on opening. It starts afresh each time,
 * so a secret that it showed is gone once it closes.
 */
export function ActionDialog<Input, Value>({
  title,
  description,
  trigger,
  ...step
}: Props<Input, Value>): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Dialog {...{ title, description, trigger, open }} onOpenChange={setOpen}>
      <Step {...step} close={(): void => setOpen(false)} />
    </Dialog>
  );
}
