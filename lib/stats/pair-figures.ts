import type { Moments } from "@/lib/stats/moments";
import { SCALE } from "@/lib/summaries/reading";

/** A number, or the reason why there is none. */
export type Figure = (moments: Moments) => number | string;

const NO_PAIRS = "no pairs";
const ONE_PAIR = "needs 2 pairs, has 1";
const NO_VARIANCE = "no variance";

/** Bland and Altman (1986) put the limits of agreement this many SDs from the bias. */
const LIMIT_SDS = 1.96;

/** n·Σab − Σa·Σb, in whole numbers so that nothing is lost to cancellation and zero is exactly zero. */
function centred(pairs: number, product: number, a: number, b: number): number {
  return Number(BigInt(pairs) * BigInt(product) - BigInt(a) * BigInt(b));
}

function spreads(sums: Moments): { deterministic: number; bayesian: number; shared: number } {
  const { pairs, deterministic, bayesian } = sums;
  return {
    deterministic: centred(pairs, sums.deterministicSquared, deterministic, deterministic),
    bayesian: centred(pairs, sums.bayesianSquared, bayesian, bayesian),
    shared: centred(pairs, sums.product, deterministic, bayesian),
  };
}

export function differenceSum(sums: Moments): number {
  return sums.bayesian - sums.deterministic;
}

export function squaredDifferenceSum(sums: Moments): number {
  return sums.bayesianSquared - sums.product + (sums.deterministicSquared - sums.product);
}

function needing(pairs: 1 | 2, figure: Figure): Figure {
  return (sums) => {
    if (sums.pairs >= pairs) return figure(sums);
    return sums.pairs === 0 ? NO_PAIRS : ONE_PAIR;
  };
}

export function meanDifference(sums: Moments): number {
  return differenceSum(sums) / sums.pairs / SCALE;
}

function sampleSd(sums: Moments): number {
  const [pairs, difference] = [sums.pairs, differenceSum(sums)];
  return (
    Math.sqrt(centred(pairs, squaredDifferenceSum(sums), difference, difference) / pairs / (pairs - 1)) /
    SCALE
  );
}

function pearson(sums: Moments): number | string {
  const { deterministic, bayesian, shared } = spreads(sums);
  if (deterministic === 0 || bayesian === 0) return NO_VARIANCE;
  return Math.max(-1, Math.min(1, shared / Math.sqrt(deterministic * bayesian)));
}

/** Lin (1989), with variances over n. */
function concordance(sums: Moments): number | string {
  const { deterministic, bayesian, shared } = spreads(sums);
  if (deterministic === 0 || bayesian === 0) return NO_VARIANCE;
  return Math.max(-1, Math.min(1, (2 * shared) / (deterministic + bayesian + differenceSum(sums) ** 2)));
}

export const FIGURES = {
  bias: needing(1, meanDifference),
  mae: needing(1, (sums) => sums.absolute / sums.pairs / SCALE),
  rmse: needing(1, (sums) => Math.sqrt(squaredDifferenceSum(sums) / sums.pairs) / SCALE),
  sd: needing(2, sampleSd),
  lowerLimit: needing(2, (sums) => meanDifference(sums) - LIMIT_SDS * sampleSd(sums)),
  upperLimit: needing(2, (sums) => meanDifference(sums) + LIMIT_SDS * sampleSd(sums)),
  pearson: needing(2, pearson),
  concordance: needing(2, concordance),
  within5: needing(1, (sums) => sums.within5 / sums.pairs),
  within10: needing(1, (sums) => sums.within10 / sums.pairs),
} as const;

export type FigureName = keyof typeof FIGURES;
export const FIGURE_NAMES = Object.keys(FIGURES) as FigureName[];
