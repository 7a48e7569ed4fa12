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

export function EntryDialog({ criterion, enter }: { criterion: Criterion; enter: EnterAction }): ReactNode {
  const [open, setOpen] = useState(false);
  const form = useAction(enter, { onDone: () => setOpen(false) });
  const { id, label, format, value: standing } = criterion;
  const verb = standing === null ? "Record" : "Change";
  return (
    <Dialog
      title={label}
      description={`To pass, it must be ${limitText(criterion)}. Earlier entries are kept.`}
      open={open}
      onOpenChange={setOpen}
      trigger={
        <Button size="sm" aria-label={`${verb}: ${label}`}>
          {verb}
        </Button>
      }
    >
      <Form
        form={form}
        input={({ value = "", note = "", withdraw }, key): z.input<EntryInput> => ({
          criterion: id as EnteredId,
          value: withdraw ? null : value,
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
    </Dialog>
  );
}
