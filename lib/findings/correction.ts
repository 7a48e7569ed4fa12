import { type Cube, countFewPlayers, sampleIn, sumByGroup } from "@/lib/agreement/cube";
import { estimateFigure, sampleOf } from "@/lib/agreement/estimate-figure";
import { mergeCounts } from "@/lib/agreement/grids";
import { prematureUnder, type Raise } from "@/lib/findings/corrected-thresholds";
import type { Correction, Place } from "@/lib/findings/finding";
import { COMPOSITE_WEIGHTS } from "@/lib/game";
import type { Limits } from "@/lib/gates/limits";
import { judgeShadowFigures, type ShadowFigures } from "@/lib/gates/shadow-criteria";
import type { Estimate } from "@/lib/stats/estimate";
import { type Moments, sumMoments } from "@/lib/stats/moments";
import { meanDifference } from "@/lib/stats/pair-figures";
import { halfOf } from "@/lib/summaries/part";
import { edgeOf, FINE_DIFFERENCE_AXIS } from "@/lib/summaries/parts/grids";
import { SCALE } from "@/lib/summaries/reading";
import { matches, type Slice } from "@/lib/summaries/slice";
import { combineVerdicts, type Verdict } from "@/lib/verdict";

export type Trial = {
  cube: Cube;
  reached: Uint16Array;
  slices: readonly Slice<"differences">[];
  figures: ShadowFigures;
  limits: Limits;
};

/** The points to add in each half of the players: minus the bias of the other half. */
function crossFit(cube: Cube, place: Place): number[] {
  const groups = sumByGroup(cube.cells.filter((cell) => matches(cell, place)));
  return [0, 1].map(
    (half) => -meanDifference(sumMoments(groups.filter((_, group) => halfOf(group) !== half))),
  );
}

/** How the sum of absolute differences changes, from half-point bins whose pairs are taken to lie evenly across each bin. */
function absoluteChange({ cube, slices }: Trial, place: Place, points: number[]): number {
  const { bins, width } = FINE_DIFFERENCE_AXIS;
  const meanAbsolute = (edge: number): number =>
    ((edge + width) * Math.abs(edge + width) - edge * Math.abs(edge)) / (2 * width);
  return mergeCounts(slices, "differences", { ...cube.filter, ...place }, 2 * bins).reduce(
    (sum, pairs, key) => {
      const edge = edgeOf(FINE_DIFFERENCE_AXIS, key % bins);
      return sum + pairs * (meanAbsolute(edge + points[Math.floor(key / bins)]!) - meanAbsolute(edge));
    },
    0,
  );
}

/** Leaves the sums of absolute differences behind, which moments cannot tell. */
function raiseBayesian(sums: Moments, hundredths: number): Moments {
  return {
    ...sums,
    bayesian: sums.bayesian + hundredths * sums.pairs,
    bayesianSquared: sums.bayesianSquared + 2 * hundredths * sums.bayesian + hundredths ** 2 * sums.pairs,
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
  const cells = cube.cells.filter((cell) => cell.metric === "composite");
  const raised = sumByGroup(cells.filter((cell) => matches(cell, composite)));
  const others = sumByGroup(cells.filter((cell) => !matches(cell, composite)));
  const sample = sampleOf(
    raised.map((sums, group) =>
      sumMoments([raiseBayesian(sums, hundredths[halfOf(group)]!), others[group]!]),
    ),
    () => countFewPlayers(cube, { metric: "composite" }),
  );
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

function judgeCorrection(trial: Trial, place: Place, points: number[], corrected: ShadowFigures): Correction {
  const { cube, figures, limits } = trial;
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

/** What taking each place's bias off its Bayesian scores would do, judged on players that it was not fitted to. */
export function tryCorrections(trial: Trial, places: Place[]): (Correction | null)[] {
  const fits = places.map((place) => {
    const points = crossFit(trial.cube, place);
    const weight = place.metric === "composite" ? 1 : COMPOSITE_WEIGHTS[place.metric];
    return { place, points, hundredths: points.map((amount) => Math.round(weight * amount * SCALE) || 0) };
  });
  const premature = prematureUnder(trial.cube, trial.reached, fits);
  return fits.map((fit, index) =>
    fit.points.some(Number.isNaN)
      ? null
      : judgeCorrection(trial, fit.place, fit.points, correctedFigures(trial, fit, premature[index]!)),
  );
}
