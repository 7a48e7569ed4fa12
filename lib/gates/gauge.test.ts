import fc from "fast-check";
import { expect, test } from "vitest";
import { gaugeOf } from "@/lib/gates/gauge";
import { judgeValue } from "@/lib/verdict";

const figure = fc.integer({ min: -500, max: 500 }).map((hundredths) => hundredths / 100);

test("every mark lies on the axis, and the dot is on the shaded side exactly when the value passes", () => {
  fc.assert(
    fc.property(figure, figure, fc.nat(3), fc.constantFrom("atLeast", "atMost"), (value, at, reach, side) => {
      const limit = { side, value: at };
      const gauge = gaugeOf({ value, interval: [value - reach, value + reach], limits: [limit] });
      expect([...gauge.interval!, ...gauge.limits].every((mark) => mark > 0 && mark < 1)).toBe(true);
      const isShaded = gauge.value! >= gauge.passing[0] && gauge.value! <= gauge.passing[1];
      expect(isShaded).toBe(judgeValue(value, limit) === "pass");
    }),
  );
});
