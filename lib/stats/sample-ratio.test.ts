import { range } from "d3-array";
import { randomBinomial, randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { logBayesFactor, testSampleRatio } from "@/lib/stats/sample-ratio";

const THIRDS = [1 / 3, 1 / 3, 1 / 3];
const check = (...allocations) => testSampleRatio(allocations[0].shares.map(String), allocations, 0.001);

// SciPy 1.18: chisquare(players, expected)
test.each([
  { players: [520, 480], shares: [0.5, 0.5], chiSquared: 1.6, p: 0.20590321073206466 },
  { players: [880, 120], shares: [0.9, 0.1], chiSquared: 4.444444444444445, p: 0.03501498101966245 },
  { players: [100, 100, 0], shares: THIRDS, chiSquared: 100, p: 1.9287498479639183e-22 },
])("the chi-squared test of $players matches SciPy", ({ chiSquared, p, ...allocation }) => {
  expect(check(allocation)).toMatchObject({
    chiSquared: expect.closeTo(chiSquared, 10),
    p: expect.closeTo(p, 12),
  });
});

// SciPy 1.17: dirichlet_multinomial.logpmf(players, 100 * shares, n) - multinomial.logpmf(players, n, shares)
test.each([
  { players: [520, 480], shares: [0.5, 0.5], log: -0.4731252336700891, alarm: false },
  { players: [570, 430], shares: [0.5, 0.5], log: 7.7402503626490216, alarm: true },
  { players: [860, 140], shares: [0.9, 0.1], log: 6.001169378407326, alarm: false },
  { players: [100, 100, 0], shares: THIRDS, log: 39.25462718191682, alarm: true },
])("the Bayes factor of $players matches SciPy", ({ log, alarm, ...allocation }) => {
  expect(logBayesFactor(allocation)).toBeCloseTo(log, 8);
  expect(check(allocation).alarm).toBe(alarm);
});

test("a handful of players raises no alarm, and a gross mismatch does however small an arm was meant to be", () => {
  expect(check({ players: [1, 1], shares: [0.99, 0.01] })).toMatchObject({ p: null, alarm: false });
  expect(check({ players: [200, 200], shares: [0.99, 0.01] })).toMatchObject({ p: null, alarm: true });
});

test("mismatches under two sets of weights do not cancel", () => {
  const shares = [0.5, 0.5];
  expect(check({ shares, players: [600, 400] }, { shares, players: [400, 600] }).alarm).toBe(true);
});

/** The share of simulated rollouts that ever raise the alarm, with a look after each of 5,000 players. */
function shareAlarmed(rollouts: number, intended: number, actual: number) {
  const isQuiet = (first: number, all: number) =>
    !check({ shares: [intended, 1 - intended], players: [first, all - first] }).alarm;
  // The quiet counts are a range, whose ends move by at most one with each player.
  const [least, most] = [[0], [0]];
  for (const all of range(1, 5_001)) {
    least[all] = least[all - 1] + Number(!isQuiet(least[all - 1], all));
    most[all] = most[all - 1] + Number(isQuiet(most[all - 1] + 1, all));
  }
  const random = randomLcg(0.42);
  const alarmed = range(rollouts).filter(() => {
    for (let all = 1, first = 0; all < least.length; all++) {
      first += Number(random() < actual);
      if (first < least[all] || first > most[all]) return true;
    }
    return false;
  });
  return alarmed.length / rollouts;
}

test.each([0.5, 0.9])("at most 0.1% of fair splits at %d ever raise the alarm", (share) => {
  expect(shareAlarmed(40_000, share, share)).toBeLessThanOrEqual(0.001);
});

test("so do three arms whose weights change half way", () => {
  const binomial = randomBinomial.source(randomLcg(0.42));
  const alarmed = range(10_000).filter(() => {
    const allocations = [[0.8, 0.1, 0.1], THIRDS].map((shares) => ({ shares, players: [0, 0, 0] }));
    return range(20).some((look) => {
      const { shares, players } = allocations[Number(look >= 10)];
      const control = binomial(250, shares[0])();
      const second = binomial(250 - control, 0.5)();
      for (const [arm, joined] of [control, second, 250 - control - second].entries()) players[arm] += joined;
      return check(...allocations).alarm;
    });
  });
  expect(alarmed.length).toBeLessThanOrEqual(10);
});

test("a split of 55 to 45 is caught", () => {
  expect(shareAlarmed(1_000, 0.5, 0.55)).toBeGreaterThan(0.99);
});
