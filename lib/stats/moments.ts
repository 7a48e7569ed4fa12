/** Of the deterministic score and of the difference from it. `product` multiplies the two. */
export const MOMENT_NAMES = [
  "pairs",
  "deterministic",
  "deterministicSquared",
  "difference",
  "differenceSquared",
  "product",
  "absolute",
  "within5",
  "within10",
] as const;
export type MomentName = (typeof MOMENT_NAMES)[number];

/** Sums over pairs of scores, in whole hundredths of a point. They add up across days and players. */
export type Moments = Record<MomentName, number>;

/** Players are hashed into this many groups, which the jackknife leaves out one at a time. */
export const PLAYER_GROUPS = 32;

export function noMoments(): Moments {
  return {
    pairs: 0,
    deterministic: 0,
    deterministicSquared: 0,
    difference: 0,
    differenceSquared: 0,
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
  sum.deterministicSquared += sign * moments.deterministicSquared;
  sum.difference += sign * moments.difference;
  sum.differenceSquared += sign * moments.differenceSquared;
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

/** Reads one metric's moments out of rows that name them like `trust_pairs`. */
export function momentsReader(metric: string): (row: object) => Moments {
  const columns = MOMENT_NAMES.map((name) => [name, `${metric}_${name}`] as const);
  return (row) => {
    const moments = noMoments();
    for (const [name, column] of columns) moments[name] = (row as Record<string, number>)[column] ?? 0;
    return moments;
  };
}
