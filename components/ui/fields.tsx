"use client";

import clsx from "clsx";
import { type ComponentProps, type ReactNode, useId } from "react";
import { useDraft } from "@/components/ui/drafts";
import { useFieldError } from "@/components/ui/form";

export type Option = { value: string; label: string };

/** `name` is the dotted path of the field in the action's input. */
type Labelled = { name: string; label: string; hint?: ReactNode; error?: string; className?: string };

type Wiring = { id: string; name: string; "aria-invalid": boolean; "aria-describedby": string };

type FieldProps = Labelled & { inline?: boolean; control: (wiring: Wiring) => ReactNode };

function Field({ name, label, hint, error, className, inline, control }: FieldProps): ReactNode {
  const id = useId();
  const actionError = useFieldError(name);
  const problem = error ?? actionError;
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1", className)}>
      <div
        className={clsx(
          "flex",
          inline ? "flex-row-reverse items-center justify-end gap-2" : "flex-col gap-1",
        )}
      >
        <label htmlFor={id} className={inline ? undefined : "font-medium"}>
          {label}
        </label>
        {control({ id, name, "aria-invalid": Boolean(problem), "aria-describedby": `${id}-note` })}
      </div>
      <p
        id={`${id}-note`}
        className={clsx("text-xs empty:hidden", problem ? "text-bad first-letter:uppercase" : "text-muted")}
      >
        {problem ?? hint}
      </p>
    </div>
  );
}

function split<Props extends Labelled>({
  name,
  label,
  hint,
  error,
  className,
  ...rest
}: Props): [Labelled, Omit<Props, keyof Labelled>] {
  return [{ name, label, hint, error, className }, rest];
}

export function TextField(props: Labelled & ComponentProps<"input">): ReactNode {
  const [field, rest] = split(props);
  return <Field {...field} control={(wiring) => <input className="control" {...wiring} {...rest} />} />;
}

const RESTORED = "You wrote this earlier, and have not saved it.";

/** Keeps what is typed as a draft until its form succeeds. */
export function TextArea(props: Labelled & ComponentProps<"textarea">): ReactNode {
  const [field, rest] = split(props);
  const { ref, isRestored } = useDraft();
  return (
    <Field
      {...field}
      hint={isRestored ? RESTORED : field.hint}
      control={(wiring) => <textarea ref={ref} className="control" rows={3} {...wiring} {...rest} />}
    />
  );
}

export function CheckboxField(props: Labelled & ComponentProps<"input">): ReactNode {
  const [field, rest] = split(props);
  return (
    <Field
      {...field}
      inline
      control={(wiring) => (
        <input type="checkbox" className="size-4 shrink-0 accent-accent" {...wiring} {...rest} />
      )}
    />
  );
}

export function SelectField(
  props: Labelled & ComponentProps<"select"> & { options: readonly Option[] },
): ReactNode {
  const [field, { options, ...rest }] = split(props);
  return (
    <Field
      {...field}
      control={(wiring) => (
        <select className="control" {...wiring} {...rest}>
          <Options options={options} />
        </select>
      )}
    />
  );
}

export function Options({ options }: { options: readonly Option[] }): ReactNode {
  return options.map(({ value, label }) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}
