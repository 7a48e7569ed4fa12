import { addToRatio, noRatioSums, type RatioSums } from "@/lib/stats/ratio";

/** A ratio's sums with those of a covariate `z`, which was fixed before assignment and has mean zero. */
type CovariateSums = { ratio: RatioSums; z: number; zz: number; zy: number; zd: number };

export function noCovariateSums(): CovariateSums {
  return { ratio: noRatioSums(), z: 0, zz: 0, zy: 0, zd: 0 };
}

export function addWithCovariate(sums: CovariateSums, y: number, d: number, z: number): void {
  addToRatio(sums.ratio, y, d);
  sums.z += z;
  sums.zz += z * z;
  sums.zy += z * y;
  sums.zd += z * d;
}

/** The slope of the numerator on the covariate, fitted beside each arm's own ratio. */
function pooledSlope(arms: readonly CovariateSums[]): number {
  let [covariance, variance] = [0, 0];
  for (const { ratio, z, zz, zy, zd } of arms) {
    if (ratio.d === 0) continue;
    const [yRatio, zRatio] = [ratio.y / ratio.d, z / ratio.d];
    covariance += zy - yRatio * zd - zRatio * ratio.yd + yRatio * zRatio * ratio.dd;
    variance += zz - 2 * zRatio * zd + zRatio ** 2 * ratio.dd;
  }
  return variance > 1e-9 ? covariance / variance : 0;
}

/** CUPED (Deng, Xu, Kohavi and Walker, 2013): each arm's sums, with what the covariate predicts taken out of `y`. */
export function adjustForCovariate(arms: readonly CovariateSums[]): RatioSums[] {
  const slope = pooledSlope(arms);
  return arms.map(({ ratio, z, zz, zy, zd }) => ({
    ...ratio,
    y: ratio.y - slope * z,
    yy: ratio.yy - 2 * slope * zy + slope ** 2 * zz,
    yd: ratio.yd - slope * zd,
  }));
}
