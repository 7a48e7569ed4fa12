import { changeOf } from "@/lib/rollouts/change";
import { OUTCOME_LABELS } from "@/lib/rollouts/labels";
import { OUTCOMES, type Outcome, type OutcomeName, type RolloutResults } from "@/lib/rollouts/results";
import type { Estimate } from "@/lib/stats/estimate";

export type OutcomeRow = Outcome & { name: OutcomeName; cohort: string; label: string; change: Estimate };

/** One row for each outcome and treatment arm. The label names the arm only where there are several. */
export function outcomeRows({
  outcomes,
  treatments,
}: Pick<RolloutResults, "outcomes" | "treatments">): OutcomeRow[] {
  return OUTCOMES.flatMap((name) =>
    treatments.map((cohort) => {
      const outcome = outcomes[name][cohort]!;
      const { label } = OUTCOME_LABELS[name];
      return {
        ...outcome,
        name,
        cohort,
        label: treatments.length > 1 ? `${label}: ${cohort}` : label,
        change: changeOf(name, outcome),
      };
    }),
  );
}
