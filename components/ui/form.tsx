"use client";

import { LoaderCircle } from "lucide-react";
import { type ComponentProps, createContext, type ReactNode, use, useEffect, useRef } from "react";
import { Button, type ButtonProps } from "@/components/ui/button";
import { useDropDrafts } from "@/components/ui/drafts";
import { Notice } from "@/components/ui/notice";
import type { ActionState } from "@/components/ui/use-action";

const FormContext = createContext<Pick<ActionState<never>, "pending" | "fields">>({
  pending: false,
  fields: {},
});

export function useFieldError(name: string): string | undefined {
  return use(FormContext).fields[name];
}

type Props<Input> = Omit<ComponentProps<"form">, "onSubmit"> & {
  form: ActionState<Input>;
  /** Builds the action's input from what the named fields hold. */
  input: (values: Record<string, string>, idempotencyKey: string) => NoInfer<Input>;
};

/** Submits by hand, because React empties the fields after a form action, even a failed one. */
export function Form<Input>({
  form,
  input,
  className = "flex flex-col gap-3",
  children,
  ...props
}: Props<Input>): ReactNode {
  const submitted = useRef<HTMLFormElement>(null);
  const dropDrafts = useDropDrafts();
  useEffect(() => {
    // In a long form the marked field can be out of sight.
    if (Object.keys(form.fields).length > 0)
      submitted.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }, [form.fields]);

  return (
    <form
      method="post"
      noValidate
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        submitted.current = event.currentTarget;
        const data = new FormData(event.currentTarget, event.nativeEvent.submitter);
        const values = Object.fromEntries(data) as Record<string, string>;
        if (!form.pending)
          form.run(
            form.withKey((key) => input(values, key)),
            () => dropDrafts(values),
          );
      }}
      {...props}
    >
      {form.message && (
        <div className="col-span-full w-full">
          <Notice tone="bad">{form.message}</Notice>
        </div>
      )}
      <FormContext value={form}>{children}</FormContext>
    </form>
  );
}

export function SubmitButton({ children, ...props }: ButtonProps): ReactNode {
  const { pending } = use(FormContext);
  return (
    <Button type="submit" variant="primary" className="self-start" aria-disabled={pending} {...props}>
      {pending && <LoaderCircle size={14} className="animate-spin" />}
      {children}
    </Button>
  );
}
