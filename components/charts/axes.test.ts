import fc from "fast-check";
import { expect, test } from "vitest";
import { linearAxis, logAxis } from "./axes";

const hundredths = (min) => fc.integer({ min, max: 1e9 }).map((value) => value / 100);

test("a missing day does not pull the axis to zero", () => {
  expect(linearAxis([60, null, 62], "points").domain).toEqual([60, 62]);
});

test("counts get whole ticks only", () => {
  expect(linearAxis([0, 1], "count").ticks).toEqual([0, 1]);
});

test.each([
  ["linear", linearAxis, -1e9],
  ["logarithmic", logAxis, 1],
])("a %s axis has room for every value, and labels that differ", (_, axisOf, least) => {
  fc.assert(
    fc.property(fc.array(hundredths(least), { minLength: 1 }), (values) => {
      const { domain, ticks, tickLabel } = axisOf(values, "points");
      expect(domain[0]).toBeLessThan(domain[1]);
      for (const value of [...values, ...ticks]) expect(value >= domain[0] && value <= domain[1]).toBe(true);
      expect(new Set(ticks.map(tickLabel)).size).toBe(ticks.length);
    }),
  );
});

test.each([[[]], [[0]], [[0, 5, null]]])("a logarithmic axis over %j stays above zero", (values) => {
  expect(logAxis(values, "ms").domain[0]).toBeGreaterThan(0);
});
