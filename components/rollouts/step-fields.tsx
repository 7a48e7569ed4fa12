import type { ReactNode } from "react";
import { ArmFields, typedArms } from "@/components/rollouts/arm-fields";
import { CriteriaFields, type CriteriaOptions, typedCriteria } from "@/components/rollouts/criteria-fields";
import type { DialogStep } from "@/components/rollouts/step-texts";
import { CheckboxField, type Option, SelectField, TextArea, TextField } from "@/components/ui/fields";
import type { StepInput } from "@/lib/rollouts/lifecycle/inputs";
import { cohortsOf, RAMP_STEPS, type Rollout } from "@/lib/rollouts/rollout";
import { formatPercent } from "@/lib/rollouts/wording/lifecycle";

export function AutoRollbackField({ checked }: { checked: boolean }): ReactNode {
  return (
    <CheckboxField
      name="autoRollback"
      label="Roll back by itself on a critical alert"
      defaultChecked={checked}
    />
  );
}

export function typedStep(kind: DialogStep, rollout: Rollout, values: Record<string, string>): StepInput {
  const target = { phase: rollout.phase, basedOn: rollout.version };
  const { percentage = "", cohort = "", players = "", since } = values;
  switch (kind) {
    case "ramp":
      return { kind, ...target, percentage };
    case "reweight":
      return { kind, ...target, arms: typedArms(values), since: since || null };
    case "criteria":
      return { kind, ...target, criteria: typedCriteria(values) };
    case "safeguard":
      return { kind, ...target, autoRollback: !rollout.autoRollback };
    case "conclude":
      return { kind, ...target, cohort: cohort || null };
    case "move":
      return { kind, ...target, cohort, players };
    default:
      return { kind, ...target };
  }
}

function armOptions(rollout: Rollout, prefix = ""): Option[] {
  return cohortsOf(rollout).map((cohort) => ({ value: cohort, label: prefix + cohort }));
}

/** Null for a step that asks for nothing but its reason. */
export function stepFields(
  kind: DialogStep,
  rollout: Rollout,
  onResize: () => void,
  options: CriteriaOptions,
): ReactNode {
  switch (kind) {
    case "ramp":
      return (
        <TextField
          name="percentage"
          label="Share of eligible players (%)"
          hint={`Now ${formatPercent(rollout.percentage)}. A lower share only slows new enrolment.`}
          defaultValue={RAMP_STEPS.find((step) => step > rollout.percentage) ?? 100}
          inputMode="decimal"
        />
      );
    case "reweight":
      return (
        <>
          <ArmFields arms={rollout.arms} fixed={rollout.origin !== "game"} onResize={onResize} />
          {rollout.origin === "game" && (
            <TextField
              name="since"
              type="date"
              label="In force since"
              hint="Leave it empty if the game has used these weights from the start."
            />
          )}
        </>
      );
    case "criteria":
      return <CriteriaFields {...options} rollout={rollout} />;
    case "conclude":
      return (
        <SelectField
          name="cohort"
          label="Its players"
          options={[{ value: "", label: "Stay where they are" }, ...armOptions(rollout, "All go to ")]}
        />
      );
    case "move":
      return (
        <>
          <TextArea
            name="players"
            label="Player ids"
            hint="One id, or a pasted list."
            rows={5}
            spellCheck={false}
          />
          <SelectField name="cohort" label="Move to" options={armOptions(rollout)} />
        </>
      );
    default:
      return null;
  }
}
