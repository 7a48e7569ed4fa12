import { sum } from "d3-array";
import { beyondNoise } from "@/lib/stats/measure";
import type { RatioSums } from "@/lib/stats/ratio";

/**
 * Sums over the players who have an earlier rate of a ratio `y / d`, fixed before assignment. `p` is the `y` that
 * this rate predicts for the player's `d`.
 */
export type CovariateSums = {
  p: number;
  d: number;
  pp: number;
  pd: number;
  dd: number;
  py: number;
  dy: number;
};

export const NO_COVARIATE_SUMS: CovariateSums = { p: 0, d: 0, pp: 0, pd: 0, dd: 0, py: 0, dy: 0 };

/** The covariate `z` is what a player's own rate predicts beyond the mean rate. It is 0 for those who have none. */
type Centred = { ratio: RatioSums; z: number; zz: number; zy: number; zd: number };

function centre(ratios: readonly RatioSums[], covariates: readonly CovariateSums[]): Centred[] {
  const mean = sum(covariates, ({ p }) => p) / sum(covariates, ({ d }) => d) || 0;
  return covariates.map(({ p, d, pp, pd, dd, py, dy }, arm) => ({
    ratio: ratios[arm]!,
    z: p - mean * d,
    zz: pp - 2 * mean * pd + mean ** 2 * dd,
    zy: py - mean * dy,
    zd: pd - mean * dd,
  }));
}

/** The slope of the numerator on the covariate, fitted beside each arm's own ratio. `size` is that of what was subtracted. */
function pooledSlope(arms: readonly Centred[], size: number): number {
  let [covariance, variance] = [0, 0];
  for (const { ratio, z, zz, zy, zd } of arms) {
    if (ratio.d === 0) continue;
    const [yRatio, zRatio] = [ratio.y / ratio.d, z / ratio.d];
    covariance += zy - yRatio * zd - zRatio * ratio.yd + yRatio * zRatio * ratio.dd;
    variance += zz - 2 * zRatio * zd + zRatio ** 2 * ratio.dd;
  }
  return beyondNoise(variance, size) > 0 ? covariance / variance : 0;
}

/** CUPED (Deng, Xu, Kohavi and Walker, 2013): each arm's sums, with what the covariate predicts taken out of `y`. */
export function adjustForCovariate(
  ratios: readonly RatioSums[],
  covariates: readonly CovariateSums[],
): RatioSums[] {
  const arms = centre(ratios, covariates);
  const slope = pooledSlope(
    arms,
    sum(covariates, ({ pp }) => pp),
  );
  return arms.map(({ ratio, z, zz, zy, zd }) => ({
    ...ratio,
    y: ratio.y - slope * z,
    yy: ratio.yy - 2 * slope * zy + slope ** 2 * zz,
    yd: ratio.yd - slope * zd,
  }));
}
