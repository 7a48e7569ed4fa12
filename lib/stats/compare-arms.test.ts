import { expect, test } from "vitest";
import { compareArms } from "@/lib/stats/compare-arms";
import { sequenceFor } from "@/lib/stats/confidence-sequence";
import { measureRatio } from "@/lib/stats/ratio";
import { ratioSums } from "@/testing/sums";

function meanOf(length: number, value: (player: number) => number) {
  return measureRatio(ratioSums(Array.from({ length }, (_, player) => [value(player), 1])));
}

const sequence = sequenceFor(5_000, 1);

test("a comparison matches SciPy", () => {
  // SciPy 1.18: a = 7 * arange(40) % 11; b = 5 * arange(55) % 13; se = hypot(sem(a), sem(b))
  const found = compareArms(
    meanOf(40, (i) => (7 * i) % 11),
    meanOf(55, (i) => (5 * i) % 13),
    sequence,
  );
  const [difference, se, width] = [0.8954545454545455, 0.7267932163722657, 6.840904173595331];
  expect(found.difference).toBeCloseTo(difference, 12);
  expect(found.interval[0]).toBeCloseTo(difference - width * se, 10);
  expect(found.interval[1]).toBeCloseTo(difference + width * se, 10);
  // ttest_ind(b, a, equal_var=False).pvalue
  expect(found.p).toBeCloseTo(0.22111925153456882, 10);
  // norm.sf(0, b.mean() - a.mean(), se)
  expect(found.chanceToBeat).toBeCloseTo(0.8910370996579409, 10);
  // r = b.mean() / a.mean(); r - 1; r * hypot(sem(a) / a.mean(), sem(b) / b.mean())
  expect(found.relative.interval[1]).toBeCloseTo(0.17731773177317733 + width * 0.1572559689838681, 10);
});

test("a control of zero has a difference but no relative change", () => {
  const found = compareArms(
    meanOf(40, () => 0),
    meanOf(40, (i) => i % 2),
    sequence,
  );
  expect(found).toMatchObject({ difference: 0.5, relative: null, reason: null });
});
