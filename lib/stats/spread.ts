import { MIN_PLAYERS, tooFewPlayers } from "@/lib/stats/estimate";
import { type ArmEstimate, beyondNoise, noMeasure } from "@/lib/stats/measure";

/** Sums over players of one value's first four powers. */
export type PowerSums = { players: number; x: number; x2: number; x3: number; x4: number };

export const NO_POWER_SUMS: PowerSums = { players: 0, x: 0, x2: 0, x3: 0, x4: 0 };

/** The sample variance. Its own variance is that of a mean of squared deviations, which assumes no normality. */
export function measureSpread({ players, x, x2, x3, x4 }: PowerSums): ArmEstimate {
  if (players < 2) return noMeasure(tooFewPlayers(players), players);
  const mean = x / players;
  const squares = beyondNoise(x2 - mean * x, x2);
  const value = squares / (players - 1);
  if (players < MIN_PLAYERS) return { status: "imprecise", value, players, reason: tooFewPlayers(players) };
  const fourthPowers = x4 - 4 * mean * x3 + 6 * mean ** 2 * x2 - 3 * mean ** 3 * x;
  const scatter = beyondNoise(fourthPowers - squares ** 2 / players, x4);
  return { status: "measured", value, players, variance: scatter / (players * (players - 1)) };
}
