import type { FormatName } from "@/lib/format";
import { OUTCOMES, type Outcome, type OutcomeName, type RolloutResults } from "@/lib/rollouts/results";
import type { Comparison } from "@/lib/stats/compare-arms";
import { type Estimate, noEstimate } from "@/lib/stats/estimate";

type OutcomeLabel = {
  label: string;
  definition: string;
  /** Why it can have fewer players than its arm. */
  counted: string;
  format: FormatName;
  /** How its difference from control is shown and judged. */
  scale: "relative" | "absolute";
};

export const OUTCOME_LABELS: Record<OutcomeName, OutcomeLabel> = {
  messages_per_session: {
    label: "Messages per session",
    definition: "All messages over all sessions. A session ends after 30 idle minutes.",
    counted: "A player counts once they have played in the rollout.",
    format: "number",
    scale: "relative",
  },
  retention_d7: {
    label: "Day-7 retention",
    definition:
      "Players who sent a message on the 7th calendar day after their assignment, once it has ended.",
    counted: "A player counts once their 7th day has ended.",
    format: "share",
    scale: "absolute",
  },
  retention_d1: {
    label: "Day-1 retention",
    definition: "Players who sent a message on the calendar day after their assignment, once it has ended.",
    counted: "A player counts once the day after their assignment has ended.",
    format: "share",
    scale: "absolute",
  },
  messages_per_day: {
    label: "Messages per day",
    definition: "Per enrolled player and day, adjusted for each player's 14 days before assignment (CUPED).",
    counted: "A player counts once the log covers some of their time in the rollout.",
    format: "number",
    scale: "relative",
  },
  skip_spread: {
    label: "Skip-rate spread",
    definition: "The variance between players of the chance that the companion skips a reply.",
    counted: "A player counts once they have a state.",
    format: "variance",
    scale: "absolute",
  },
};

const NO_BASE = "control is zero";
const VAGUE_BASE = "control is too uncertain for a relative change, as when one player outweighs the rest";

/** A treatment's difference from control, on the scale on which the outcome is shown and judged. */
export function changeOf(name: OutcomeName, comparison: Comparison): Estimate {
  const { difference, interval } =
    OUTCOME_LABELS[name].scale === "absolute"
      ? comparison
      : (comparison.relative ?? { difference: null, interval: null });
  const reason = comparison.reason ?? (difference === null ? NO_BASE : VAGUE_BASE);
  if (difference === null) return noEstimate(reason);
  return interval ? { value: difference, interval } : { value: difference, interval: null, reason };
}

export function changeFormat(name: OutcomeName): FormatName {
  const { scale, format } = OUTCOME_LABELS[name];
  if (scale === "relative") return "relative";
  return format === "share" ? "shareChange" : format;
}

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
