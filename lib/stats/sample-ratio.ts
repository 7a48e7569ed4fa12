import chiSquaredCdf from "@stdlib/stats-base-dists-chisquare-cdf";

/** Below this many expected players in an arm, the chi-squared distribution raises false alarms. */
const MIN_EXPECTED = 5;

export type SampleRatio =
  | { p: number; chiSquared: number; alarm: boolean; reason: null }
  | { p: null; chiSquared: null; alarm: false; reason: string };

/** Pearson's goodness-of-fit test of the arms' sizes. An arm that is meant to be empty takes no part. */
export function testSampleRatio(
  arms: readonly { players: number; expected: number }[],
  alarmP: number,
): SampleRatio {
  const filled = arms.filter(({ expected }) => expected > 0);
  const untested = (reason: string): SampleRatio => ({ p: null, chiSquared: null, alarm: false, reason });
  if (filled.length < 2) return untested("needs players and two arms");
  if (filled.some(({ expected }) => expected < MIN_EXPECTED))
    return untested(`needs ${MIN_EXPECTED} expected players in every arm`);

  const chiSquared = filled.reduce(
    (sum, { players, expected }) => sum + (players - expected) ** 2 / expected,
    0,
  );
  const p = 1 - chiSquaredCdf(chiSquared, filled.length - 1);
  return { p, chiSquared, alarm: p < alarmP, reason: null };
}
