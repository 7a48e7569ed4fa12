import { range } from "d3-array";
import { expect, test } from "vitest";
import { measureRatio } from "@/lib/stats/ratio";
import { adjustRatios } from "@/lib/stats/regression";
import { ratioSums, regressionSums } from "@/testing/sums";

const covariates = (j: number) =>
  [1, ((7 * j) % 11) + (j % 2), (3 * j) % 13, (5 * j) % 17, (11 * j) % 19, (2 * j) % 23].map((x) =>
    j % 5 > 0 ? x : 0,
  );

function arms(dOf: (j: number) => number, known = covariates) {
  const players = range(200).map((j) => {
    const [x, d] = [covariates(j), dOf(j)];
    return [d * (5 + x[1] / 2) + x[2] - x[4] / 3 + ((13 * j) % 7) + 2 * (j % 2), d, ...known(j)];
  });
  return [0, 1].map((arm) => players.filter((_, j) => j % 2 === arm));
}

// statsmodels 0.15, with X, y, d and t = j % 2 as above, and r each arm's sum(y) / sum(d):
// fit = OLS(y - r[t] * d, c_[1 - t, t, X - X.mean(0)]).fit()
// r[a] + fit.params[a] / d[t == a].mean(); sem(fit.resid[t == a]) / d[t == a].mean() * sqrt(200 / 188)
test.each([
  ["mean", () => 1, [12.622121108800565, 0.20641262870503507, 14.712878891199432, 0.20655117069235543]],
  [
    "ratio",
    (j) => 1 + (j % 3),
    [9.917463923549635, 0.1639674134749205, 10.96962339606811, 0.20640757670642762],
  ],
])("an adjusted %s and its standard error match statsmodels", (_, dOf, expected) => {
  const found = adjustRatios(arms(dOf).map((players) => regressionSums(players)));
  expect(found.flatMap(({ value, variance }) => [value, Math.sqrt(variance)])).toEqual(
    expected.map((value) => expect.closeTo(value, 9)),
  );
});

test.each([
  ["no history", () => Array(6).fill(0)],
  ["the same history for everyone", () => Array(6).fill(0.7)],
  ["a history for too few", (j) => (j < 50 ? covariates(j) : Array(6).fill(0))],
])("with %s, the figure is the plain one", (_, known) => {
  const players = arms((j) => 1 + (j % 3), known);
  expect(adjustRatios(players.map((arm) => regressionSums(arm)))).toEqual(
    players.map((arm) => measureRatio(ratioSums(arm))),
  );
});
