import { expect, test } from "vitest";
import { addWithCovariate, adjustForCovariate, noCovariateSums } from "@/lib/stats/cuped";
import { measureRatio } from "@/lib/stats/ratio";

function arms(covariate: (z: number) => number) {
  const sums = [noCovariateSums(), noCovariateSums()];
  const raw = Array.from({ length: 80 }, (_, j) => ((7 * j) % 11) + (j % 2) / 2);
  const mean = raw.reduce((sum, z) => sum + z) / 80;
  raw.forEach((z, j) => {
    addWithCovariate(sums[j % 2], 3 * (z - mean) + ((5 * j) % 7) + 2 * (j % 2) + 20, 1, covariate(z - mean));
  });
  return sums;
}

test("adjusted means match an analysis of covariance in statsmodels", () => {
  // statsmodels 0.14: j = arange(80); t = j % 2; z = 7 * j % 11 + t / 2; z -= z.mean(); y = 3 * z + 5 * j % 7 + 2 * t + 20
  // b = OLS(y, c_[1 - t, t, z]).fit().params; scipy.stats.sem((y - b[2] * z)[t == arm])
  const [control, treatment] = adjustForCovariate(arms((z) => z)).map(measureRatio);
  expect(control.value).toBeCloseTo(23.03244859012307, 10);
  expect(treatment.value).toBeCloseTo(24.942551409876923, 10);
  expect(Math.sqrt(control.variance)).toBeCloseTo(0.32466321727299585, 10);
  expect(Math.sqrt(treatment.variance)).toBeCloseTo(0.3162130357746771, 10);
});

test("without any history the sums stay as they are", () => {
  const sums = arms(() => 0);
  expect(adjustForCovariate(sums)).toEqual(sums.map(({ ratio }) => ratio));
});
