import normalQuantile from "@stdlib/stats-base-dists-normal-quantile";
import { type Sequence, sequenceWidth } from "@/lib/stats/confidence-sequence";

const MOST_PLAYERS = 10_000_000;

type SampleSize = { players: number; reason?: undefined } | { players: null; reason: string };

/** `deviation` is the standard error times the root of the number of players, and `gap` the distance to a limit. */
type Effect = { deviation: number; gap: number };

/** The smallest gap that this many players clear with the chance `power`. */
export function gapCleared(players: number, deviation: number, sequence: Sequence, power: number): number {
  return ((sequenceWidth(players, sequence) + normalQuantile(power, 0, 1)) * deviation) / Math.sqrt(players);
}

/** The fewest players with whom the sequential interval clears the limit, with the chance `power`. */
export function playersToClear({ deviation, gap }: Effect, sequence: Sequence, power: number): SampleSize {
  const clears = (players: number): boolean => gapCleared(players, deviation, sequence, power) < gap;
  if (!clears(MOST_PLAYERS))
    return { players: null, reason: "too close to the limit for any sample to settle" };

  let [tooFew, enough] = [0, MOST_PLAYERS];
  while (enough - tooFew > 1) {
    const middle = (tooFew + enough) >> 1;
    if (clears(middle)) enough = middle;
    else tooFew = middle;
  }
  return { players: enough };
}
