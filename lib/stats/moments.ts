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

/** `a` plus `b`, or with a `sign` of -1, `a` less `b`. */
export function combineMoments(a: Moments, b: Moments, sign: 1 | -1 = 1): Moments {
  return {
    pairs: a.pairs + sign * b.pairs,
    deterministic: a.deterministic + sign * b.deterministic,
    bayesian: a.bayesian + sign * b.bayesian,
    deterministicSquared: a.deterministicSquared + sign * b.deterministicSquared,
    bayesianSquared: a.bayesianSquared + sign * b.bayesianSquared,
    product: a.product + sign * b.product,
    absolute: a.absolute + sign * b.absolute,
    within5: a.within5 + sign * b.within5,
    within10: a.within10 + sign * b.within10,
  };
}

export function sumMoments(all: readonly Moments[]): Moments {
  return all.reduce((sum, moments) => combineMoments(sum, moments), noMoments());
}
