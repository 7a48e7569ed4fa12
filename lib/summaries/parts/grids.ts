import { eachPair, halfOf, type Part } from "@/lib/summaries/part";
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

/** By cohort, chapter and metric. Key: deterministic bin × bins + Bayesian bin. */
export const density: Part<"count"> = {
  columns: ["count"],
  counter: (tally: Tally<"count">) =>
    eachPair((message, metric, deterministic, bayesian) => {
      const cell = binOf(SCORE_AXIS, deterministic) * SCORE_AXIS.bins + binOf(SCORE_AXIS, bayesian);
      tally.add(tally.row(message.broadSegment + metric, cell), 1);
    }),
};

/** By cohort, chapter and metric. Key: mean bin × difference bins + difference bin. */
export const blandAltman: Part<"count"> = {
  columns: ["count"],
  counter: (tally: Tally<"count">) =>
    eachPair((message, metric, deterministic, bayesian) => {
      const mean = binOf(MEAN_AXIS, (deterministic + bayesian) / 2);
      const cell = mean * DIFFERENCE_AXIS.bins + binOf(DIFFERENCE_AXIS, bayesian - deterministic);
      tally.add(tally.row(message.broadSegment + metric, cell), 1);
    }),
};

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
