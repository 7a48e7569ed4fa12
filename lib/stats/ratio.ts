import { MIN_PLAYERS, tooFewPlayers } from "@/lib/stats/estimate";
import { type ArmEstimate, beyondNoise, noMeasure } from "@/lib/stats/measure";

/** Sums over players of a numerator `y`, a denominator `d` and their products. */
export type RatioSums = {
  players: number;
  /** Those whose denominator is above zero. */
  contributors: number;
  y: number;
  d: number;
  yy: number;
  yd: number;
  dd: number;
};

export const NO_RATIO_SUMS: RatioSums = { players: 0, contributors: 0, y: 0, d: 0, yy: 0, yd: 0, dd: 0 };

/**
 * A ratio of sums, with the delta method's variance by player (Deng, Knoblich and Lu, 2018).
 * Where every denominator is 1, that is a mean and its squared standard error.
 */
export function measureRatio({ players, contributors, y, d, yy, yd, dd }: RatioSums): ArmEstimate {
  if (contributors === 0) return noMeasure(tooFewPlayers(0), players);
  const value = y / d;
  if (contributors < MIN_PLAYERS)
    return { status: "imprecise", value, players, reason: tooFewPlayers(contributors) };
  const residuals = beyondNoise(yy - 2 * value * yd + value ** 2 * dd, yy + value ** 2 * dd);
  return { status: "measured", value, players, variance: (residuals * players) / (players - 1) / d ** 2 };
}
