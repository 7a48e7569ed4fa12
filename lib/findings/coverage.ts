import betaCdf from "@stdlib/stats-base-dists-beta-cdf";
import { COVERAGE_LEVELS, type Coverage } from "@/lib/findings/finding";
import { STATE_METRICS, type StateMetric } from "@/lib/game";
import type { StateColumns } from "@/lib/population/columns";
import { recordOf } from "@/lib/records";
import { type Estimate, MIN_PLAYERS, noEstimate, tooFewPlayers } from "@/lib/stats/estimate";
import { wilsonInterval } from "@/lib/stats/wilson";
import { MAX_SCORE, SCALE } from "@/lib/summaries/reading";
import { eachRun, type Slice } from "@/lib/summaries/slice";

/** By player key: the last valid deterministic reading plus one, or 0 for none. */
export type LatestScores = Record<StateMetric, Uint16Array>;

/** Goes back through the slices until each of these players' scores has been found. */
export function findLatestScores(
  slices: readonly Slice<"latestScores">[],
  keys: Int32Array,
  slots: number,
): LatestScores {
  const latest = recordOf(STATE_METRICS, () => new Uint16Array(slots));
  const lacking = new Uint8Array(slots);
  for (const key of keys) lacking[key] = STATE_METRICS.length;
  let playersLeft = keys.length;

  for (let index = slices.length - 1; index >= 0 && playersLeft > 0; index--) {
    eachRun([slices[index]!], "latestScores", {}, ({ key, columns, from, to }) => {
      const tables = STATE_METRICS.map((metric) => ({ found: latest[metric], logged: columns[metric] }));
      for (let row = from; row < to; row++) {
        const player = key[row]!;
        if (!lacking[player]) continue;
        for (const { found, logged } of tables) {
          if (found[player] !== 0 || logged[row] === 0) continue;
          found[player] = logged[row]!;
          if (--lacking[player]! === 0) playersLeft--;
        }
      }
    });
  }
  return latest;
}

/** By player key: the narrowest central interval that holds the score, with what it was worked out from. */
export type Placings = Record<
  StateMetric,
  { alpha: Float64Array; beta: Float64Array; score: Uint16Array; level: Float32Array }
>;

export function noPlacings(slots: number): Placings {
  return recordOf(STATE_METRICS, () => ({
    alpha: new Float64Array(slots),
    beta: new Float64Array(slots),
    score: new Uint16Array(slots),
    level: new Float32Array(slots),
  }));
}

function shareOf(covered: number, players: number): Estimate {
  if (players === 0) return noEstimate("no active player has both a posterior and a deterministic score");
  const value = covered / players;
  return players < MIN_PLAYERS
    ? { value, interval: null, reason: tooFewPlayers(players) }
    : { value, interval: wilsonInterval(covered, players) };
}

/** The Beta distribution is slow to evaluate, so `placings` keeps each answer until its inputs change. */
export function posteriorCoverage(
  columns: StateColumns,
  keys: Int32Array,
  latest: LatestScores,
  placings: Placings,
): Coverage {
  return recordOf(STATE_METRICS, (metric) => {
    const [alphas, betas, scores, known] = [
      columns[`alpha.${metric}`],
      columns[`beta.${metric}`],
      latest[metric],
      placings[metric],
    ];
    const covered = COVERAGE_LEVELS.map(() => 0);
    let players = 0;
    for (const key of keys) {
      const [alpha, beta, score] = [alphas[key]!, betas[key]!, scores[key]!];
      if (score === 0 || !(alpha > 0 && beta > 0)) continue;
      if (known.score[key] !== score || known.alpha[key] !== alpha || known.beta[key] !== beta) {
        known.level[key] = Math.abs(2 * betaCdf((score - 1) / SCALE / MAX_SCORE, alpha, beta) - 1);
        [known.alpha[key], known.beta[key], known.score[key]] = [alpha, beta, score];
      }
      players++;
      for (let level = 0; level < covered.length; level++)
        if (known.level[key]! <= COVERAGE_LEVELS[level]!) covered[level]!++;
    }
    return {
      players,
      levels: COVERAGE_LEVELS.map((level, index) => ({ level, covered: shareOf(covered[index]!, players) })),
    };
  });
}
