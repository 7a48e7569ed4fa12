"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button } from "@/components/ui/button";
import { SelectField, TextArea, TextField } from "@/components/ui/fields";
import type { Action } from "@/lib/action-result";
import { MEASURE_LABELS } from "@/lib/population/labels";
import type { NewOutcomeInput, RemoveOutcome } from "@/lib/rollouts/outcome-inputs";
import { OUTCOME_KINDS, type OutcomeDefinition, type OutcomeKind } from "@/lib/rollouts/outcomes";

const KINDS = Object.entries(OUTCOME_KINDS).map(([value, { title }]) => ({ value, label: title }));
const MEASURES = Object.entries(MEASURE_LABELS).map(([value, label]) => ({ value, label }));
const DIRECTIONS = [
  { value: "higher", label: "Higher" },
  { value: "lower", label: "Lower" },
];

function OutcomeFields(): ReactNode {
  const [kind, setKind] = useState<OutcomeKind>("retention");
  const { asks } = OUTCOME_KINDS[kind];
  return (
    <>
      <TextField name="label" label="Name" />
      <SelectField
        name="kind"
        label="Kind"
        options={KINDS}
        onChange={({ target }) => setKind(target.value as OutcomeKind)}
      />
      {asks === "days" && <TextField name="days" label="Days (n)" defaultValue={14} inputMode="numeric" />}
      {asks === "measure" && <SelectField name="measure" label="Measure" options={MEASURES} />}
      {asks === "signal" && (
        <TextField
          name="signal"
          label="Signal"
          hint="The name under which the game sends it, with a user_id."
        />
      )}
      <SelectField name="better" label="Better when" options={DIRECTIONS} />
    </>
  );
}

export function AddOutcome({ action }: { action: Action<NewOutcomeInput, void> }): ReactNode {
  return (
    <ActionDialog
      title="New outcome"
      description="Every rollout that has not ended will measure it, from its start."
      trigger={
        <Button variant="primary">
          <Plus size={14} /> New outcome
        </Button>
      }
      action={action}
      input={(values, key) => ({ ...values, key }) as NewOutcomeInput}
      submit="Add the outcome"
    >
      <OutcomeFields />
    </ActionDialog>
  );
}

type Removal = { outcome: OutcomeDefinition; action: Action<RemoveOutcome, void> };

export function RemoveOutcomeButton({ outcome: { name, label }, action }: Removal): ReactNode {
  return (
    <ActionDialog
      title={`Remove ${label}`}
      description="Rollouts stop measuring it. Frozen results keep it."
      trigger={
        <Button size="sm" aria-label={`Remove ${label}`}>
          Remove
        </Button>
      }
      action={action}
      input={({ reason = "" }, key) => ({ name, reason, key })}
      submit="Remove"
      danger
    >
      <TextArea name="reason" label="Reason" />
    </ActionDialog>
  );
}
