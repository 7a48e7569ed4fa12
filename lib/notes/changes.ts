import type { Cube } from "@/lib/agreement/cube";
import type { FormatName } from "@/lib/format";
import { METRICS, type Metric } from "@/lib/game";
import { METRIC_LABELS } from "@/lib/labels";
import type { LatencySummary } from "@/lib/latency/report";
import { agreementDifference, type Difference, latencyDifference, type Sides } from "@/lib/notes/differences";

/**
 * `moved`: a real change that ends as far from the ideal as it began, such as a bias that flips its sign.
 * `swing`: within noise but too large to pass over, such as a few bad days on one side.
 */
export type Outcome = "better" | "worse" | "moved" | "tiny" | "noise" | "swing" | "unknown";

/** `least` is the smallest change worth a word, since millions of messages show far smaller ones. */
type Tolerance = { format: FormatName; ideal: number; least: number; large: number };

const MEASURES = {
  mae: { format: "points", ideal: 0, least: 0.1, large: 2 },
  bias: { format: "signed", ideal: 0, least: 0.1, large: 2 },
  pearson: { format: "ratio", ideal: 1, least: 0.005, large: 0.1 },
  p50: { format: "ms", ideal: 0, least: 0.1, large: 3 },
  p99: { format: "ms", ideal: 0, least: 0.1, large: 3 },
} satisfies Record<string, Tolerance>;

type Compared = { label: string } & (
  | { figure: "mae" | "bias" | "pearson"; metric: Metric }
  | { figure: "p50" | "p99"; metric: null }
);

const COMPARED: Compared[] = [
  ...METRICS.map((metric): Compared => ({ figure: "mae", metric, label: `${METRIC_LABELS[metric]} MAE` })),
  ...METRICS.map((metric): Compared => ({ figure: "bias", metric, label: `${METRIC_LABELS[metric]} bias` })),
  { figure: "pearson", metric: "composite", label: "Composite correlation" },
  { figure: "p50", metric: null, label: "Median latency" },
  { figure: "p99", metric: null, label: "p99 latency" },
];

/** Bonferroni: where nothing changed, at most one comparison in twenty shows a change in any figure. */
const ALPHA = 0.05 / COMPARED.length;

export type Change = Compared & Difference & { format: FormatName; outcome: Outcome };

export function outcomeOf(
  { before, after, change }: Difference,
  { ideal, least, large }: Tolerance,
): Outcome {
  if (before === null || after === null || !change.interval) return "unknown";
  if (change.interval[0] <= 0 && change.interval[1] >= 0)
    return Math.abs(change.value) < large ? "noise" : "swing";
  if (Math.abs(change.value) < least) return "tiny";
  const gain = Math.abs(before - ideal) - Math.abs(after - ideal);
  if (Math.abs(gain) < Math.min(Math.abs(change.value), change.interval[1] - change.value)) return "moved";
  return gain > 0 ? "better" : "worse";
}

export function changesBetween(cubes: Sides<Cube>, latency: Sides<LatencySummary>): Change[] {
  return COMPARED.map((compared) => {
    const measure = MEASURES[compared.figure];
    const difference =
      compared.metric === null
        ? latencyDifference(latency, compared.figure, ALPHA)
        : agreementDifference(cubes, compared.metric, compared.figure, ALPHA);
    return { ...compared, ...difference, format: measure.format, outcome: outcomeOf(difference, measure) };
  });
}
