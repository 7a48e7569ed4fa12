import { median } from "d3-array";
import type { Cube } from "@/lib/agreement/cube";
import {
  agreementDifference,
  type Difference,
  type LatencySample,
  latencyDifference,
  type Percentile,
  type ThresholdSums,
  thresholdDifference,
} from "@/lib/comparison/differences";
import { bothSides, type Sides } from "@/lib/comparison/mix";
import { type FormatName, formatMs } from "@/lib/format";
import { METRICS, type Metric } from "@/lib/game";
import { METRIC_LABELS } from "@/lib/labels";

/**
 * `moved`: a real change that ends as far from the ideal as it began, such as a bias that flips its sign.
 * `swing`: within noise but too large to pass over.
 */
export type Outcome = "better" | "worse" | "moved" | "tiny" | "noise" | "swing" | "unknown";

/**
 * `least` is the smallest change worth a word, since millions of messages show far smaller ones. `leastShare` is the
 * same as a share of the figure, for latency, which wanders with the load whatever the players do.
 */
type Tolerance = { format: FormatName; ideal: number; least: number; leastShare?: number; large: number };

const MEASURES = {
  mae: { format: "points", ideal: 0, least: 0.1, large: 2 },
  bias: { format: "signed", ideal: 0, least: 0.1, large: 2 },
  pearson: { format: "ratio", ideal: 1, least: 0.005, large: 0.1 },
  premature: { format: "share", ideal: 0, least: 0.002, large: 0.1 },
  missed: { format: "share", ideal: 0, least: 0.002, large: 0.1 },
  p50: { format: "ms", ideal: 0, least: 0.1, leastShare: 0.1, large: 3 },
  p99: { format: "ms", ideal: 0, least: 0.1, leastShare: 0.1, large: 3 },
} satisfies Record<string, Tolerance>;

type Compared = { label: string } & (
  | { figure: "mae" | "bias" | "pearson"; metric: Metric }
  | { figure: "premature" | "missed"; metric: "composite" }
  | { figure: Percentile; metric: null }
);

const COMPARED: Compared[] = [
  ...METRICS.map(
    (metric): Compared => ({ figure: "mae", metric, label: `${METRIC_LABELS[metric]} average gap` }),
  ),
  ...METRICS.map((metric): Compared => ({ figure: "bias", metric, label: `${METRIC_LABELS[metric]} bias` })),
  { figure: "pearson", metric: "composite", label: "Composite correlation" },
  { figure: "premature", metric: "composite", label: "Share of thresholds premature" },
  { figure: "missed", metric: "composite", label: "Share of thresholds missed" },
  { figure: "p50", metric: null, label: "Median latency" },
  { figure: "p99", metric: null, label: "p99 latency" },
];

/** Bonferroni: where nothing changed, at most one comparison in twenty shows a change in any figure. */
const ALPHA = 0.05 / COMPARED.length;

/** `caveat` is set where a few days account for a change. */
export type Change = Compared & Difference & { format: FormatName; outcome: Outcome; caveat: string | null };

export function isReal({ outcome }: Pick<Change, "outcome">): boolean {
  return outcome === "better" || outcome === "worse" || outcome === "moved";
}

export function outcomeOf(
  { atSameMix: { before, after }, change }: Pick<Difference, "atSameMix" | "change">,
  { ideal, least, leastShare = 0, large }: Tolerance,
): Outcome {
  if (before === null || after === null || !change.interval) return "unknown";
  if (change.interval[0] <= 0 && change.interval[1] >= 0)
    return Math.abs(change.value) < large ? "noise" : "swing";
  if (Math.abs(change.value) < Math.max(least, leastShare * Math.min(before, after))) return "tiny";
  const gain = Math.abs(before - ideal) - Math.abs(after - ideal);
  const flips = (before - ideal) * (after - ideal) < 0;
  if (flips && Math.abs(gain) < change.interval[1] - change.value) return "moved";
  return gain > 0 ? "better" : "worse";
}

export type Side = { cube: Cube; thresholds: ThresholdSums[]; latency: LatencySample };

function fewDaysCaveat(sides: Sides<Side>, name: Percentile, change: number): string | null {
  const { before, after } = bothSides(sides, ({ latency }) =>
    median(latency.summary.trend, (day) => day[name]),
  );
  if (before === undefined || after === undefined || (after - before) / change > 0.5) return null;
  return `a few days account for it: a typical day went from ${formatMs(before)} to ${formatMs(after)}`;
}

function differenceIn(sides: Sides<Side>, { figure, metric }: Compared): Difference {
  if (metric === null)
    return latencyDifference(
      bothSides(sides, ({ latency }) => latency),
      figure,
      ALPHA,
    );
  return figure === "premature" || figure === "missed"
    ? thresholdDifference(
        bothSides(sides, ({ thresholds }) => thresholds),
        figure,
        ALPHA,
      )
    : agreementDifference(
        bothSides(sides, ({ cube }) => cube),
        metric,
        figure,
        ALPHA,
      );
}

export function changesBetween(sides: Sides<Side>): Change[] {
  return COMPARED.map((compared) => {
    const [measure, difference] = [MEASURES[compared.figure], differenceIn(sides, compared)];
    const outcome = outcomeOf(difference, measure);
    const caveat =
      compared.metric === null && isReal({ outcome })
        ? fewDaysCaveat(sides, compared.figure, difference.change.value!)
        : null;
    return { ...compared, ...difference, format: measure.format, outcome, caveat };
  });
}
