import { expect, test } from "vitest";
import { testSampleRatio } from "@/lib/stats/sample-ratio";

const check = (players: number[], expected: number[]) =>
  testSampleRatio(
    players.map((count, arm) => ({ players: count, expected: expected[arm] })),
    0.001,
  );

// SciPy 1.18: chisquare(players, expected)
test.each([
  { players: [520, 480], expected: [500, 500], chiSquared: 1.6, p: 0.20590321073206466 },
  { players: [880, 120], expected: [900, 100], chiSquared: 4.444444444444445, p: 0.03501498101966245 },
  { players: [100, 100, 0], expected: Array(3).fill(200 / 3), chiSquared: 100, p: 1.9287498479639183e-22 },
])("$players matches SciPy", ({ players, expected, chiSquared, p }) => {
  const found = check(players, expected);
  expect(found.chiSquared).toBeCloseTo(chiSquared, 10);
  expect(found.p).toBeCloseTo(p, 12);
  expect(found.alarm).toBe(p < 0.001);
});

test("a handful of players raises no alarm", () => {
  expect(check([1, 1], [1.98, 0.02])).toMatchObject({ p: null, alarm: false });
});
