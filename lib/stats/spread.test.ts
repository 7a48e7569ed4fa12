import { sum } from "d3-array";
import { expect, test } from "vitest";
import { measureSpread } from "@/lib/stats/spread";

function measure(values: number[]) {
  const [x, x2, x3, x4] = [1, 2, 3, 4].map((power) => sum(values, (value) => value ** power));
  return measureSpread({ players: values.length, x, x2, x3, x4 });
}

test("the variance and its standard error match SciPy", () => {
  // SciPy 1.18: x = 7 * arange(60) % 11 / 20; tvar(x); sem((x - x.mean()) ** 2)
  const spread = measure(Array.from({ length: 60 }, (_, i) => ((7 * i) % 11) / 20));
  expect(spread.value).toBeCloseTo(0.025804378531073438, 12);
  expect(Math.sqrt(spread.variance)).toBeCloseTo(0.0029391596309863393, 12);
});

test("equal values have no spread, and one value has none to measure", () => {
  expect(measure(Array(50).fill(0.3))).toMatchObject({ value: 0, variance: 0 });
  expect(measure([0.3]).status).toBe("absent");
});
