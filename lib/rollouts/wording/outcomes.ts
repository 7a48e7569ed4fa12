import type { FormatName } from "@/lib/format";
import { lowerFirst } from "@/lib/phrases";
import { type OutcomeRole, roleOf } from "@/lib/rollouts/criteria";
import { changeFormat, type OutcomeDefinition, traitsOf } from "@/lib/rollouts/outcomes";
import type { Judgement, Outcome, RolloutResults } from "@/lib/rollouts/results";
import type { Comparison } from "@/lib/stats/compare-arms";
import { type Estimate, noEstimate } from "@/lib/stats/estimate";

const NO_BASE = "control is zero";
const VAGUE_BASE = "control is too uncertain for a relative change, as when one player outweighs the rest";

/** A treatment's difference from control, on the scale on which the outcome is shown and judged. */
export function changeOf(outcome: OutcomeDefinition, comparison: Comparison): Estimate {
  const { difference, interval } =
    traitsOf(outcome).scale === "absolute"
      ? comparison
      : (comparison.relative ?? { difference: null, interval: null });
  const reason = comparison.reason ?? (difference === null ? NO_BASE : VAGUE_BASE);
  if (difference === null) return noEstimate(reason);
  return interval ? { value: difference, interval } : { value: difference, interval: null, reason };
}

export type OutcomeRow = Outcome & {
  name: string;
  definition: OutcomeDefinition;
  role: OutcomeRole;
  cohort: string;
  /** Both name the arm only where there are several. `subject` goes inside a sentence. */
  label: string;
  subject: string;
  change: Estimate;
  changeFormat: FormatName;
};

type Judged = Pick<RolloutResults, "outcomes" | "treatments" | "definitions" | "criteria">;

const ROLES: OutcomeRole[] = ["guardrail", "goal", "watched"];

/** One row for each outcome and treatment arm, guardrails first. */
export function outcomeRows({ outcomes, treatments, definitions, criteria }: Judged): OutcomeRow[] {
  const rows = definitions.flatMap((definition) =>
    treatments.map((cohort) => {
      const { name, label } = definition;
      const outcome = outcomes[name]![cohort]!;
      return {
        ...outcome,
        ...{ name, definition, cohort, role: roleOf(name, criteria) },
        label: treatments.length > 1 ? `${label}: ${cohort}` : label,
        subject: lowerFirst(label) + (treatments.length > 1 ? ` in ${cohort}` : ""),
        change: changeOf(definition, outcome),
        changeFormat: changeFormat(definition),
      };
    }),
  );
  return ROLES.flatMap((role) => rows.filter((row) => row.role === role));
}

export type GuardrailRow = OutcomeRow & { judgement: Judgement };

/** The rows that call for a roll-back once they are shown to be past their margin. */
export function guardrailRows(results: Judged): GuardrailRow[] {
  return outcomeRows(results).filter((row): row is GuardrailRow => row.role === "guardrail");
}
