import { COVERAGE_LEVELS, type Coverage } from "@/lib/findings/finding";
import type { Placings } from "@/lib/findings/placings";
import { STATE_METRICS } from "@/lib/game";
import { recordOf } from "@/lib/records";
import { type Estimate, MIN_PLAYERS, noEstimate, tooFewPlayers } from "@/lib/stats/estimate";
import { wilsonInterval } from "@/lib/stats/wilson";

/** Level 1 holds every score that has been placed. */
export function isInside(placings: Float32Array, key: number, level: number): boolean {
  return placings[key]! <= Math.fround(level);
}

function countInside(levels: Float32Array, level: number): number {
  let count = 0;
  for (let index = 0; index < levels.length; index++) count += +isInside(levels, index, level);
  return count;
}

function levelsOf(placings: Float32Array, keys: Int32Array): Float32Array {
  const levels = new Float32Array(keys.length);
  for (let index = 0; index < keys.length; index++) levels[index] = placings[keys[index]!]!;
  return levels;
}

function shareOf(covered: number, players: number): Estimate {
  if (players === 0) return noEstimate("no active player has both a posterior and a deterministic score");
  const value = covered / players;
  return players < MIN_PLAYERS
    ? { value, interval: null, reason: tooFewPlayers(players) }
    : { value, interval: wilsonInterval(covered, players) };
}

export function posteriorCoverage(placings: Placings, keys: Int32Array): Coverage {
  return recordOf(STATE_METRICS, (metric) => {
    const levels = levelsOf(placings[metric].level, keys);
    const inside = (level: number): number => countInside(levels, level);
    const players = inside(1);
    return {
      players,
      levels: COVERAGE_LEVELS.map((level) => ({ level, covered: shareOf(inside(level), players) })),
    };
  });
}
