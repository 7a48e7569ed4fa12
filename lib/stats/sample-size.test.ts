import { expect, test } from "vitest";
import { sequenceFor } from "@/lib/stats/confidence-sequence";
import { playersToClear } from "@/lib/stats/sample-size";

const deviation = 2 * Math.sqrt(0.19 * 0.81);

test("the players for a margin of 2 points at 19% retention match SciPy", () => {
  // SciPy 1.18: brentq(lambda n: (width(n) + norm.ppf(0.8)) * deviation / sqrt(n) - 0.02, 10, 1e7) = 24530.33
  expect(playersToClear({ deviation, gap: 0.02 }, sequenceFor(5_000, 1), 0.8)).toEqual({ players: 24_531 });
});

test("no sample settles a difference that lies on the limit", () => {
  expect(playersToClear({ deviation, gap: 0 }, sequenceFor(5_000, 1), 0.5).players).toBeNull();
});
