import tQuantile from "@stdlib/stats-base-dists-t-quantile";

export type Spread = { standardError: number; degreesOfFreedom: number };

/** The delete-a-group jackknife (Kott 2001), from the estimate with each group of players left out in turn. */
export function jackknifeSpread(leftOut: readonly number[]): Spread {
  const groups = leftOut.length;
  const mean = leftOut.reduce((sum, value) => sum + value, 0) / groups;
  const squares = leftOut.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { standardError: Math.sqrt(((groups - 1) / groups) * squares), degreesOfFreedom: groups - 1 };
}

const quantiles95: number[] = [];

/** Half the width of the 95% interval. */
export function halfWidth({ standardError, degreesOfFreedom }: Spread): number {
  quantiles95[degreesOfFreedom] ??= tQuantile(0.975, degreesOfFreedom);
  return quantiles95[degreesOfFreedom] * standardError;
}
