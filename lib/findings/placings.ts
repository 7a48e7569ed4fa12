import betaCdf from "@stdlib/stats-base-dists-beta-cdf";
import { STATE_METRICS, type StateMetric } from "@/lib/game";
import type { StateColumns } from "@/lib/population/columns";
import { recordOf } from "@/lib/records";
import { MAX_SCORE, SCALE } from "@/lib/summaries/reading";
import { eachRun, type Slice } from "@/lib/summaries/slice";

/** By player key: the level of the narrowest central interval that holds the latest deterministic score, or NaN. */
export type Placings = Record<StateMetric, Float32Array>;

/** The Beta distribution is slow to evaluate, so each answer is kept with its inputs until they change. */
export type PlacingMemo = Record<
  StateMetric,
  { alpha: Float32Array; beta: Float32Array; score: Uint16Array; level: Float32Array }
>;

export function emptyPlacingMemo(slots: number): PlacingMemo {
  return recordOf(STATE_METRICS, () => ({
    alpha: new Float32Array(slots),
    beta: new Float32Array(slots),
    score: new Uint16Array(slots),
    level: new Float32Array(slots),
  }));
}

/** By player key: the last valid deterministic reading plus one, or 0. It goes back only until all are found. */
function latestScores(
  slices: readonly Slice<"latestScores">[],
  metric: StateMetric,
  keys: Int32Array,
  slots: number,
): Uint16Array {
  const [latest, isWanted] = [new Uint16Array(slots), new Uint8Array(slots)];
  for (let index = 0; index < keys.length; index++) isWanted[keys[index]!] = 1;
  let playersLeft = keys.length;
  for (let index = slices.length - 1; index >= 0 && playersLeft > 0; index--) {
    eachRun([slices[index]!], "latestScores", {}, ({ key, columns: { [metric]: logged }, from, to }) => {
      for (let row = from; row < to; row++) {
        const player = key[row]!;
        if (isWanted[player] !== 1 || logged[row] === 0) continue;
        latest[player] = logged[row]!;
        isWanted[player] = 0;
        playersLeft--;
      }
    });
  }
  return latest;
}

/** Places each of these players' latest deterministic scores in their posteriors. */
export function placeScores(
  slices: readonly Slice<"latestScores">[],
  columns: StateColumns,
  keys: Int32Array,
  memo: PlacingMemo,
): Placings {
  const slots = columns.present.length;
  return recordOf(STATE_METRICS, (metric) => {
    const [alphas, betas, known] = [columns[`alpha.${metric}`], columns[`beta.${metric}`], memo[metric]];
    const scores = latestScores(slices, metric, keys, slots);
    const levels = new Float32Array(slots).fill(Number.NaN);
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index]!;
      const alpha = alphas[key]!;
      const beta = betas[key]!;
      const score = scores[key]!;
      if (score === 0 || !(alpha > 0 && beta > 0)) continue;
      if (known.score[key] !== score || known.alpha[key] !== alpha || known.beta[key] !== beta) {
        known.level[key] = Math.abs(2 * betaCdf((score - 1) / SCALE / MAX_SCORE, alpha, beta) - 1);
        [known.alpha[key], known.beta[key], known.score[key]] = [alpha, beta, score];
      }
      levels[key] = known.level[key]!;
    }
    return levels;
  });
}
