import type { FormatName } from "@/lib/format";
import { OUTCOME_LABELS } from "@/lib/rollouts/labels";
import type { OutcomeName } from "@/lib/rollouts/results";
import type { Comparison } from "@/lib/stats/compare-arms";
import { type Estimate, noEstimate } from "@/lib/stats/estimate";

const NO_BASE = "control is zero";

/** A treatment's difference from control, on the scale on which the outcome is shown and judged. */
export function changeOf(name: OutcomeName, comparison: Comparison): Estimate {
  const { difference, interval } =
    OUTCOME_LABELS[name].scale === "absolute"
      ? comparison
      : (comparison.relative ?? { difference: null, interval: null });
  const reason = comparison.reason ?? NO_BASE;
  if (difference === null) return noEstimate(reason);
  return interval ? { value: difference, interval } : { value: difference, interval: null, reason };
}

export function changeFormat(name: OutcomeName): FormatName {
  const { scale, format } = OUTCOME_LABELS[name];
  if (scale === "relative") return "relative";
  return format === "share" ? "shareChange" : format;
}
