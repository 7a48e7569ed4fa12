export const MOMENT_NAMES = [
  "pairs",
  "deterministic",
  "bayesian",
  "deterministicSquared",
  "bayesianSquared",
  "product",
  "absolute",
  "within5",
  "within10",
] as const;
export type MomentName = (typeof MOMENT_NAMES)[number];

/** Sums over pairs of scores, in whole hundredths of a point. They add up across days and players. */
export type Moments = Record<MomentName, number>;

export function noMoments(): Moments {
  return {
    pairs: 0,
    deterministic: 0,
    bayesian: 0,
    deterministicSquared: 0,
    bayesianSquared: 0,
    product: 0,
    absolute: 0,
    within5: 0,
    within10: 0,
  };
}

/** Adds `moments` into `sum`, or with a `sign` of -1 takes them off. Spelt out, because pages do this often. */
function addInto(sum: Moments, moments: Moments, sign: 1 | -1): Moments {
  sum.pairs += sign * moments.pairs;
  sum.deterministic += sign * moments.deterministic;
  sum.bayesian += sign * moments.bayesian;
  sum.deterministicSquared += sign * moments.deterministicSquared;
  sum.bayesianSquared += sign * moments.bayesianSquared;
  sum.product += sign * moments.product;
  sum.absolute += sign * moments.absolute;
  sum.within5 += sign * moments.within5;
  sum.within10 += sign * moments.within10;
  return sum;
}

export function sumMoments(all: readonly Moments[]): Moments {
  return all.reduce((sum, moments) => addInto(sum, moments, 1), noMoments());
}

export function momentsLess(all: Moments, part: Moments): Moments {
  return addInto({ ...all }, part, -1);
}
