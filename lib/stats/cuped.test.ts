import { expect, test } from "vitest";
import { adjustForCovariate } from "@/lib/stats/cuped";
import { measureRatio } from "@/lib/stats/ratio";
import { covariateSums, ratioSums } from "@/testing/sums";

function arms(rateOf: (z: number) => number) {
  const raw = Array.from({ length: 80 }, (_, j) => ((7 * j) % 11) + (j % 2) / 2);
  const mean = raw.reduce((sum, z) => sum + z) / 80;
  const players = raw.map((z, j) => [3 * (z - mean) + ((5 * j) % 7) + 2 * (j % 2) + 20, 1, rateOf(z)]);
  const byArm = [0, 1].map((arm) => players.filter((_, j) => j % 2 === arm));
  return [byArm.map(ratioSums), byArm.map(covariateSums)];
}

test("adjusted means match an analysis of covariance in statsmodels", () => {
  // statsmodels 0.14: j = arange(80); t = j % 2; z = 7 * j % 11 + t / 2; z -= z.mean(); y = 3 * z + 5 * j % 7 + 2 * t + 20
  // b = OLS(y, c_[1 - t, t, z]).fit().params; scipy.stats.sem((y - b[2] * z)[t == arm])
  const [control, treatment] = adjustForCovariate(...arms((z) => z)).map(measureRatio);
  expect(control.value).toBeCloseTo(23.03244859012307, 10);
  expect(treatment.value).toBeCloseTo(24.942551409876923, 10);
  expect(Math.sqrt(control.variance)).toBeCloseTo(0.32466321727299585, 10);
  expect(Math.sqrt(treatment.variance)).toBeCloseTo(0.3162130357746771, 10);
});

test.each([Number.NaN, 0.7])("with an earlier rate of %d for everyone, the sums stay as they are", (rate) => {
  const [ratios, covariates] = arms(() => rate);
  expect(adjustForCovariate(ratios, covariates)).toEqual(ratios);
});
