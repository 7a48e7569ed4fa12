import { METRICS, type Metric } from "@/lib/game";
import { eachPair, halfOf, type Message, type Part } from "@/lib/summaries/part";
import { MAX_SCORE, SCALE } from "@/lib/summaries/reading";
import type { Tally } from "@/lib/summaries/tally";

/** Equal bins in points, each holding its lower edge. The last also holds its upper edge. */
export type Axis = { least: number; width: number; bins: number };

function axis(least: number, width: number): Axis {
  return { least, width, bins: (MAX_SCORE - least) / width };
}

export const SCORE_AXIS: Axis = axis(0, 2);
export const MEAN_AXIS: Axis = axis(0, 4);
export const DIFFERENCE_AXIS: Axis = axis(-MAX_SCORE, 1);
export const FINE_DIFFERENCE_AXIS: Axis = axis(-MAX_SCORE, 0.5);

function binOf({ least, width, bins }: Axis, hundredths: number): number {
  return Math.min(bins - 1, Math.floor((hundredths - least * SCALE) / (width * SCALE)));
}

/** A bin's lower edge, in points. */
export function edgeOf({ least, width }: Axis, bin: number): number {
  return least + bin * width;
}

/**
 * A part for each metric, by cohort and chapter, so that only those that someone looks at are in memory.
 * `cellOf` gives a pair's key.
 */
function gridsNamed<Grid extends string>(
  grid: Grid,
  cellOf: (deterministic: number, bayesian: number) => number,
): Record<`${Grid}.${Metric}`, Part<"count">> {
  const parts = METRICS.map((name, metric) => {
    const counter =
      (tally: Tally<"count">) =>
      ({ broadSegment, deterministic, bayesian }: Message): void => {
        if (deterministic[metric]! >= 0 && bayesian[metric]! >= 0)
          tally.add(tally.row(broadSegment + metric, cellOf(deterministic[metric]!, bayesian[metric]!)), 1);
      };
    return [`${grid}.${name}`, { columns: ["count"], counter }];
  });
  return Object.fromEntries(parts);
}

export const densities = gridsNamed(
  "density",
  (deterministic, bayesian) =>
    binOf(SCORE_AXIS, deterministic) * SCORE_AXIS.bins + binOf(SCORE_AXIS, bayesian),
);

export const blandAltmans = gridsNamed(
  "blandAltman",
  (deterministic, bayesian) =>
    binOf(MEAN_AXIS, (deterministic + bayesian) / 2) * DIFFERENCE_AXIS.bins +
    binOf(DIFFERENCE_AXIS, bayesian - deterministic),
);

export type GridName = `${"density" | "blandAltman"}.${Metric}`;

export function gridsOf(metric: Metric): GridName[] {
  return [`density.${metric}`, `blandAltman.${metric}`];
}

/** By segment and metric. Key: half × bins + fine difference bin. */
export const differences: Part<"count"> = {
  columns: ["count"],
  counter: (tally: Tally<"count">) =>
    eachPair((message, metric, deterministic, bayesian) => {
      const bin = binOf(FINE_DIFFERENCE_AXIS, bayesian - deterministic);
      tally.add(
        tally.row(message.segment + metric, halfOf(message.group) * FINE_DIFFERENCE_AXIS.bins + bin),
        1,
      );
    }),
};
