import type { Moments } from "@/lib/stats/moments";
import { SCALE } from "@/lib/summaries/reading";

/** A number, or the reason why there is none. */
export type Figure = (moments: Moments) => number | string;

const NO_PAIRS = "no message has both scores";
const ONE_PAIR = "needs 2 pairs, has 1";
const NO_VARIANCE = "no variance";

/** Bland and Altman (1986) put the limits of agreement this many SDs from the bias. */
const LIMIT_SDS = 1.96;

/** n·Σab − Σa·Σb, in whole numbers so that nothing is lost to cancellation and zero is exactly zero. */
function centred(pairs: number, product: number, a: number, b: number): bigint {
  return BigInt(pairs) * BigInt(product) - BigInt(a) * BigInt(b);
}

function spreads(sums: Moments): { deterministic: number; bayesian: number; shared: number } {
  const { pairs, deterministic, difference } = sums;
  const own = centred(pairs, sums.deterministicSquared, deterministic, deterministic);
  const cross = centred(pairs, sums.product, deterministic, difference);
  return {
    deterministic: Number(own),
    bayesian: Number(own + 2n * cross + centred(pairs, sums.differenceSquared, difference, difference)),
    shared: Number(own + cross),
  };
}

function needing(pairs: 1 | 2, figure: Figure): Figure {
  return (sums) => {
    if (sums.pairs >= pairs) return figure(sums);
    return sums.pairs === 0 ? NO_PAIRS : ONE_PAIR;
  };
}

export function meanDifference(sums: Moments): number {
  return sums.difference / sums.pairs / SCALE;
}

function sampleSd({ pairs, difference, differenceSquared }: Moments): number {
  return (
    Math.sqrt(Number(centred(pairs, differenceSquared, difference, difference)) / pairs / (pairs - 1)) / SCALE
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
  return Math.max(-1, Math.min(1, (2 * shared) / (deterministic + bayesian + sums.difference ** 2)));
}

export const FIGURES = {
  bias: needing(1, meanDifference),
  mae: needing(1, (sums) => sums.absolute / sums.pairs / SCALE),
  rmse: needing(1, (sums) => Math.sqrt(sums.differenceSquared / sums.pairs) / SCALE),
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
