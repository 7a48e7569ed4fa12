import type { Guide } from "@/components/charts/types";
import { formatTick } from "@/lib/format";
import type { LatencyReport } from "@/lib/latency/report";

export const PERCENTILE_WORDING = {
  p50: { label: "Typical (p50)", definition: "Half of all messages were scored within this time." },
  p90: { label: "Slow (p90)", definition: "Nine in ten messages were scored within this time." },
  p99: {
    label: "Very slow (p99)",
    definition:
      "99 in 100 messages were scored within this time, which the budget limits. It is taken over the whole range, and is no average of daily figures.",
  },
  max: { label: "Slowest", definition: "The longest that the Bayesian step took on any one message." },
};

export type Percentile = keyof typeof PERCENTILE_WORDING;
export const PERCENTILES = Object.keys(PERCENTILE_WORDING) as Percentile[];

export function budgetGuides({ shadow, full }: LatencyReport["budgets"]): Guide[] {
  return [
    { value: shadow.limit, label: `Shadow budget ${formatTick("ms", shadow.limit)} ms` },
    { value: full.limit, label: `Full budget ${formatTick("ms", full.limit)} ms` },
  ];
}
