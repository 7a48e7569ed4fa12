"use client";

import { type ReactNode, useState } from "react";
import type { z } from "zod";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { SelectField, TextArea, TextField } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";
import type { EnteredId } from "@/lib/gates/entered-criteria";
import type { EntryInput } from "@/lib/gates/inputs";
import type { Criterion } from "@/lib/gates/report";
import { limitText } from "@/lib/gates/wording";

export type EnterAction = Action<z.input<EntryInput>, void>;

const ANSWERS = [
  { value: "", label: "Choose…" },
  { value: "yes", label: "Yes" },
  { value: "no", label: "No" },
];

const VERBS = { person: "Change", signal: "Overrule" };

type Props = { criterion: Criterion; enter: EnterAction };

function EntryForm({ criterion, enter, onDone }: Props & { onDone: () => void }): ReactNode {
  // The page refreshes under the dialog, and the form must not replace an entry that its user has not seen.
  const [{ id, format, entry }] = useState(criterion);
  const standing = entry?.value ?? null;
  const form = useAction(enter, { onDone });
  return (
    <Form
      form={form}
      input={({ value = "", note = "", withdraw }, key): z.input<EntryInput> => ({
        criterion: id as EnteredId,
        value: withdraw ? null : value,
        basedOn: standing,
        note,
        key,
      })}
    >
      {format === "yesNo" ? (
        <SelectField name="value" label="Answer" options={ANSWERS} />
      ) : (
        <TextField name="value" label="Value (%)" inputMode="decimal" hint="A percentage, such as 72.5" />
      )}
      <TextArea
        name="note"
        label="Note"
        hint="Where it comes from: the survey, the sample size, who was asked."
      />
      <div className="flex gap-2">
        <SubmitButton>Save</SubmitButton>
        {standing !== null && (
          <SubmitButton variant="ghost" name="withdraw" value="yes">
            Withdraw the present entry
          </SubmitButton>
        )}
      </div>
    </Form>
  );
}

export function EntryDialog({ criterion, enter }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const { label } = criterion;
  const verb = criterion.source ? VERBS[criterion.source] : "Record";
  return (
    <Dialog
      title={label}
      description={`To pass, it must be ${limitText(criterion)}. ${criterion.signal ? "An entry overrules the signal until it is withdrawn." : "Earlier entries are kept."}`}
      open={open}
      onOpenChange={setOpen}
      trigger={
        <Button size="sm" aria-label={`${verb}: ${label}`}>
          {verb}
        </Button>
      }
    >
      <EntryForm criterion={criterion} enter={enter} onDone={(): void => setOpen(false)} />
    </Dialog>
  );
}
