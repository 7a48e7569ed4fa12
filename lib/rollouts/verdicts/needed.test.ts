import { expect, test } from "vitest";
import { stillNeeded } from "@/lib/rollouts/verdicts/needed";
import { sequenceFor, sequentialInterval } from "@/lib/stats/confidence-sequence";

const sequence = sequenceFor(5_000, 1);
const intervalAt = (players: number) => sequentialInterval(0, (4 * 0.19 * 0.81) / players, players, sequence);
const undecided = {
  treatment: "treatment",
  value: 0,
  interval: intervalAt(2_000),
  limit: -0.02,
  players: 2_000,
  lagDays: 0,
};

function needed(enrolled: number[], change = {}, isEnrolling = true) {
  const arms = ["control", "treatment"].map((cohort) => ({ cohort, enrolled }));
  return stillNeeded({ ...undecided, ...change }, { arms, sequence }, isEnrolling);
}

test("the players asked for are enough, and a tenth fewer are not", () => {
  const { players } = needed([1_000]);
  expect(intervalAt(2_000 + players)[0]).toBeGreaterThan(-0.02);
  expect(intervalAt(2_000 + 0.9 * players)[0]).toBeLessThan(-0.02);
});

test("the days follow steady enrolment, not the burst of a ramp", () => {
  const { players, days } = needed([100, 150, 200, 900, 950, 1_000, 1_000]);
  expect(days).toBeGreaterThan((0.9 * players) / 100);
  expect(days).toBeLessThanOrEqual(players / 100);
});

test("a stalled or paused rollout gets no number of days, unless its players only await their seventh", () => {
  expect(needed([1_000, 1_000, 1_000]).days).toBeNull();
  expect(needed([900, 950, 1_000], {}, false).days).toBeNull();
  expect(needed([...Array(9).fill(1_000), 20_000], { lagDays: 8 }).days).toBe(8);
});
