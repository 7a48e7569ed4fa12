import { sum } from "d3-array";
import { edgeOf, FINE_DIFFERENCE_AXIS } from "@/lib/agreement/axes";
import { type Cube, matches, type Segment, sampleIn, sumByGroup } from "@/lib/agreement/cube";
import { estimateFigure } from "@/lib/agreement/estimate-figure";
import type { Correction, Place } from "@/lib/findings/finding";
import { COMPOSITE_WEIGHTS } from "@/lib/game";
import type { Limits } from "@/lib/gates/limits";
import { judgeShadowFigures, type ShadowFigures } from "@/lib/gates/shadow-criteria";
import type { Estimate } from "@/lib/stats/estimate";
import { type Moments, sumMoments } from "@/lib/stats/moments";
import { meanDifference } from "@/lib/stats/pair-figures";
import { SCALE } from "@/lib/summaries/reading";
import { combineVerdicts, type Verdict } from "@/lib/verdict";

// Players of even groups form half 0, the others half 1. A correction fitted on one half is judged on the other.

export type Trial = {
  cube: Cube;
  /** Pairs by their bin of `FINE_DIFFERENCE_AXIS`. */
  differences: (Partial<Segment> & { half: number; bin: number; pairs: number })[];
  figures: ShadowFigures;
  limits: Limits;
};

/** For each half, the points added to a place's Bayesian score, and the hundredths that this adds to the composite. */
export type Raise = { place: Place; points: number[]; hundredths: number[] };

/** Takes the other half's bias off each half. There is none if a half has no pair in the place. */
export function fitRaise(cube: Cube, place: Place): Raise | undefined {
  const groups = sumByGroup(cube.filter((cell) => matches(cell, place)));
  const points = [0, 1].map(
    (half) => -meanDifference(sumMoments(groups.filter((_, group) => group % 2 !== half))),
  );
  if (points.some(Number.isNaN)) return undefined;
  const weight = place.metric === "composite" ? 1 : COMPOSITE_WEIGHTS[place.metric];
  return { place, points, hundredths: points.map((amount) => Math.round(weight * amount * SCALE) || 0) };
}

/** How the sum of absolute differences changes, from half-point bins whose pairs are taken to lie evenly across each bin. */
function absoluteChange({ differences }: Trial, place: Place, points: number[]): number {
  const { width } = FINE_DIFFERENCE_AXIS;
  const meanAbsolute = (edge: number): number =>
    ((edge + width) * Math.abs(edge + width) - edge * Math.abs(edge)) / (2 * width);
  return sum(
    differences.filter((each) => matches(each, place)),
    ({ half, bin, pairs }) => {
      const edge = edgeOf(FINE_DIFFERENCE_AXIS, bin);
      return pairs * (meanAbsolute(edge + points[half]!) - meanAbsolute(edge));
    },
  );
}

/** Leaves the sums of absolute differences behind, which moments cannot tell. */
function raiseBayesian(sums: Moments, hundredths: number): Moments {
  return {
    ...sums,
    difference: sums.difference + hundredths * sums.pairs,
    differenceSquared:
      sums.differenceSquared + 2 * hundredths * sums.difference + hundredths ** 2 * sums.pairs,
    product: sums.product + hundredths * sums.deterministic,
  };
}

function moved(estimate: Estimate, change: number): Estimate {
  if (estimate.value === null) return estimate;
  const move = (value: number): number => Math.max(0, value + change);
  return {
    ...estimate,
    value: move(estimate.value),
    interval: estimate.interval?.map(move) ?? null,
  } as Estimate;
}

function correctedFigures(trial: Trial, { place, hundredths }: Raise, premature: number): ShadowFigures {
  const { cube, figures } = trial;
  const composite: Place = { ...place, metric: "composite" };
  const raised = cube.map((cell) =>
    matches(cell, composite)
      ? { ...cell, groups: cell.groups.map((sums, group) => raiseBayesian(sums, hundredths[group % 2]!)) }
      : cell,
  );
  const sample = sampleIn(raised, { metric: "composite" });
  return {
    pearson: estimateFigure(sample, "pearson"),
    mae: moved(
      figures.mae,
      absoluteChange(
        trial,
        composite,
        hundredths.map((amount) => amount / SCALE),
      ) / sample.total.pairs,
    ),
    premature: figures.premature === null ? null : premature,
    p99: figures.p99,
  };
}

/** `premature` is the count of premature thresholds under the raise. */
export function judgeCorrection(trial: Trial, raise: Raise, premature: number): Correction {
  const [{ cube, figures, limits }, { place, points }] = [trial, raise];
  const corrected = correctedFigures(trial, raise, premature);
  const { absolute, pairs } = sampleIn(cube, { metric: place.metric }).total;
  const [mae, change] = [absolute / pairs / SCALE, absoluteChange(trial, place, points) / pairs];
  const verdictOf = (tried: ShadowFigures): Verdict =>
    combineVerdicts(judgeShadowFigures(tried, limits).map(({ verdict }) => verdict));
  return {
    points: -meanDifference(sampleIn(cube, place).total),
    metricMae: { before: mae, after: Math.max(0, mae + change) },
    compositeMae: { before: figures.mae.value, after: corrected.mae.value },
    premature: { before: figures.premature, after: corrected.premature },
    verdict: { before: verdictOf(figures), after: verdictOf(corrected) },
  };
}
