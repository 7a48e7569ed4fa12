import type { ReactNode } from "react";
import { SelectField, TextField } from "@/components/ui/fields";
import type { Limits } from "@/lib/gates/limits";
import { type Criteria, criteriaOf, marginUnit } from "@/lib/rollouts/criteria";
import type { OutcomeDefinition } from "@/lib/rollouts/outcomes";

export type CriteriaOptions = { outcomes: OutcomeDefinition[]; limits: Limits };

const MARGIN = "criteria.margins.";

export function typedCriteria(values: Record<string, string>): {
  goal: string | null;
  margins: Record<string, string>;
} {
  const margins = Object.entries(values)
    .filter(([field, typed]) => field.startsWith(MARGIN) && typed.trim() !== "")
    .map(([field, typed]) => [field.slice(MARGIN.length), typed.replace(/%\s*$/, "")]);
  return { goal: values["criteria.goal"] || null, margins: Object.fromEntries(margins) };
}

type Props = CriteriaOptions & { rollout: { phase: number; criteria?: Criteria | null } };

export function CriteriaFields({ outcomes, limits, rollout }: Props): ReactNode {
  const { goal, margins } = criteriaOf(rollout, limits);
  return (
    <>
      <SelectField
        name="criteria.goal"
        label="Goal"
        hint="The outcome that the treatment is meant to improve."
        defaultValue={goal ?? ""}
        options={[
          { value: "", label: "None" },
          ...outcomes.map(({ name, label }) => ({ value: name, label })),
        ]}
      />
      <fieldset className="min-w-0">
        <legend className="font-medium">Guardrails</legend>
        <p className="pb-2 text-muted text-xs">
          How much worse than control each outcome may get. One without a margin is only watched.
        </p>
        <div className="grid items-end gap-3 sm:grid-cols-2">
          {outcomes.map((outcome) => (
            <TextField
              key={outcome.name}
              name={MARGIN + outcome.name}
              label={`${outcome.label} (${marginUnit(outcome).unit})`}
              defaultValue={Object.hasOwn(margins, outcome.name) ? margins[outcome.name] : ""}
              inputMode="decimal"
            />
          ))}
        </div>
      </fieldset>
    </>
  );
}
