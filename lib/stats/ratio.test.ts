import fc from "fast-check";
import { expect, test } from "vitest";
import { measureRatio } from "@/lib/stats/ratio";
import { ratioSums } from "@/testing/sums";

const measure = (players) => measureRatio(ratioSums(players));

test("a ratio and its standard error match statsmodels", () => {
  // statsmodels 0.14: i = arange(60); s = 1 + i % 4; m = 5 * s + 7 * i % 11
  // WLS(m / s, ones(60), weights=s).fit(cov_type="HC1"): params, bse
  const ratio = measure(
    Array.from({ length: 60 }, (_, i) => [5 * (1 + (i % 4)) + ((7 * i) % 11), 1 + (i % 4)]),
  );
  expect(ratio.value).toBeCloseTo(7.006666666666671, 12);
  expect(Math.sqrt(ratio.variance)).toBeCloseTo(0.196788528748708, 12);
});

test("players without a denominator do not count toward the minimum", () => {
  const idle = Array(100).fill([0, 0]);
  expect(measure(idle)).toMatchObject({ status: "absent", value: null, players: 100 });
  expect(measure([...idle, [9, 2]])).toMatchObject({
    status: "imprecise",
    value: 4.5,
    reason: "needs 30 players, has 1",
  });
});

test("players who all have the same ratio give no variance, whatever the rounding", () => {
  const size = fc.double({ min: 0.01, max: 1000, noNaN: true });
  fc.assert(
    fc.property(size, fc.array(size, { minLength: 30 }), (ratio, sizes) => {
      expect(measure(sizes.map((d) => [ratio * d, d])).variance).toBe(0);
    }),
  );
});
