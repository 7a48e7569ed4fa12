import fc from "fast-check";
import { expect, test } from "vitest";
import { credibleInterval, densityAt, densityGrid, shareInterval } from "@/lib/state/credible";

test("Beta(2, 1), whose distribution function is x squared", () => {
  const ends = [0.025, 0.975].map((tail) => expect.closeTo(Math.sqrt(tail), 9));
  expect(credibleInterval({ alpha: 2, beta: 1 })).toEqual(ends);
  expect(shareInterval(2, 3)).toEqual(ends);
  expect(densityAt({ alpha: 2, beta: 1 }, 0.25)).toBe(0.5);
});

test("a narrow peak is not missed between the grid's points", () => {
  const posterior = { alpha: 51_300, beta: 48_700 };
  const peak = Math.max(...densityGrid(posterior).map((x) => densityAt(posterior, x) ?? 0));
  expect(peak).toBeCloseTo(1 / Math.sqrt((2 * Math.PI * 0.513 * 0.487) / 100_000), 0);
});

test("any posterior that the reader accepts can be drawn", () => {
  const parameter = fc.oneof(
    fc.double({ min: Number.MIN_VALUE, max: 1e9, noNaN: true }),
    fc.integer({ min: 1, max: 1e9 }),
  );
  fc.assert(
    fc.property(fc.record({ alpha: parameter, beta: parameter }), (posterior) => {
      const [low, high] = credibleInterval(posterior);
      expect(0 <= low && low <= high && high <= 1).toBe(true);
      for (const x of densityGrid(posterior, low, high))
        expect(densityAt(posterior, x) ?? 0).toBeGreaterThanOrEqual(0);
    }),
  );
});
