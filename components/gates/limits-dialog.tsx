"use client";

import { type ReactNode, useState } from "react";
import type { z } from "zod";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { TextArea, TextField } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";
import type { LimitsInput } from "@/lib/gates/inputs";
import { LIMIT_FIELDS, limitGroups, shownLimit } from "@/lib/gates/limit-fields";
import type { LimitHistory } from "@/lib/gates/limit-history";
import { LIMIT_NAMES, type LimitName } from "@/lib/gates/limits";
import { recordOf } from "@/lib/records";

export type ReviseAction = Action<z.input<LimitsInput>, void>;

type Props = {
  inForce: Pick<LimitHistory, "limits" | "revision">;
  revise: ReviseAction;
};

function LimitInput({ name, value }: { name: LimitName; value: number }): ReactNode {
  const { label, unit } = LIMIT_FIELDS[name];
  return (
    <TextField
      name={`limits.${name}`}
      label={unit ? `${label} (${unit})` : label}
      inputMode="decimal"
      defaultValue={shownLimit(name, value)}
      className="justify-end text-xs"
    />
  );
}

function LimitsForm({ inForce, revise, onDone }: Props & { onDone: () => void }): ReactNode {
  // The page refreshes under the dialog, and the form must not pass for one based on a later revision.
  const [{ limits, revision }] = useState(inForce);
  const form = useAction(revise, { onDone });
  return (
    <Form
      form={form}
      input={(values, key): z.input<LimitsInput> => ({
        limits: recordOf(LIMIT_NAMES, (name) => values[`limits.${name}`] ?? ""),
        basedOn: revision,
        reason: values.reason ?? "",
        key,
      })}
    >
      <div className="-mx-1 flex max-h-[42dvh] flex-col gap-4 overflow-y-auto border-y px-1 py-3">
        {limitGroups().map(([title, names]) => (
          <fieldset key={title} className="grid gap-3 sm:grid-cols-2">
            <legend className="pb-2 font-semibold">{title}</legend>
            {names.map((name) => (
              <LimitInput key={name} name={name} value={limits[name]} />
            ))}
          </fieldset>
        ))}
      </div>
      <TextArea name="reason" label="Reason" rows={2} />
      <SubmitButton>Save revision</SubmitButton>
    </Form>
  );
}

export function LimitsDialog(props: Props): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Dialog
      title="Revise the limits"
      description="Verdicts change at once. Records signed under a limit that you change are shown as outdated."
      open={open}
      onOpenChange={setOpen}
      trigger={<Button size="sm">Revise limits</Button>}
    >
      <LimitsForm {...props} onDone={(): void => setOpen(false)} />
    </Dialog>
  );
}
