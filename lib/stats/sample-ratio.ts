import gammaln from "@stdlib/math-base-special-gammaln";
import chiSquaredCdf from "@stdlib/stats-base-dists-chisquare-cdf";
import { sum } from "d3-array";

/** Below this many expected players in an arm, the chi-squared distribution does not hold. */
const MIN_EXPECTED = 5;

/** The Dirichlet prior's weight, in players. It suits a split that is off by some five points. */
const PRIOR_PLAYERS = 100;

/** The players who were assigned under one set of weights, and each arm's intended share of them. */
export type Allocation = { shares: number[]; players: number[] };

type ChiSquared =
  { p: number; chiSquared: number; reason: null } | { p: null; chiSquared: null; reason: string };

/** Results that release 0.1.0 froze have neither `sequentialP` nor `arms`. */
export type SampleRatio = ChiSquared & {
  alarm: boolean;
  sequentialP?: number;
  arms?: { cohort: string; players: number; expected: number }[];
};

/** Pearson's goodness-of-fit test. It assumes one look, so it decides nothing. */
function chiSquaredTest(arms: readonly { players: number; expected: number }[]): ChiSquared {
  const filled = arms.filter(({ expected }) => expected > 0);
  const untested = (reason: string): ChiSquared => ({ p: null, chiSquared: null, reason });
  if (filled.length < 2) return untested("needs players and two arms");
  if (filled.some(({ expected }) => expected < MIN_EXPECTED))
    return untested(`needs ${MIN_EXPECTED} expected players in every arm`);
  const chiSquared = sum(filled, ({ players, expected }) => (players - expected) ** 2 / expected);
  return { p: 1 - chiSquaredCdf(chiSquared, filled.length - 1), chiSquared, reason: null };
}

/** Of a Dirichlet-multinomial centred on the shares, against the shares. An arm meant to be empty takes no part. */
export function logBayesFactor({ shares, players }: Allocation): number {
  let [total, logFactor] = [0, 0];
  for (const [arm, share] of shares.entries()) {
    if (share === 0) continue;
    const [count, prior] = [players[arm]!, PRIOR_PLAYERS * share];
    logFactor += gammaln(prior + count) - gammaln(prior) - count * Math.log(share);
    total += count;
  }
  return logFactor - gammaln(PRIOR_PLAYERS + total) + gammaln(PRIOR_PLAYERS);
}

/**
 * The sequential multinomial test of Lindon and Malek (2022). Under a fair split the product of the allocations'
 * Bayes factors is a martingale, so the chance that it ever passes 1 / `alarmP` is at most `alarmP`.
 */
export function testSampleRatio(
  cohorts: readonly string[],
  allocations: readonly Allocation[],
  alarmP: number,
): Required<SampleRatio> {
  const arms = cohorts.map((cohort, arm) => ({
    cohort,
    players: sum(allocations, ({ players }) => players[arm]),
    expected: sum(allocations, ({ players, shares }) => sum(players) * shares[arm]!),
  }));
  const sequentialP = Math.min(1, Math.exp(-sum(allocations, logBayesFactor)));
  return { ...chiSquaredTest(arms), alarm: sequentialP < alarmP, sequentialP, arms };
}
