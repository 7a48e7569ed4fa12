import betaCdf from "@stdlib/stats-base-dists-beta-cdf";
import { STATE_METRICS, type StateMetric } from "@/lib/game";
import type { StateColumns } from "@/lib/population/columns";
import { maskOf } from "@/lib/population/player-states";
import { recordOf } from "@/lib/records";
import type { Steps } from "@/lib/steps";
import { MAX_SCORE, SCALE } from "@/lib/summaries/reading";
import { eachRun, type Slice } from "@/lib/summaries/slice";

/**
 * By player key. `level` is that of the narrowest central interval that holds the latest deterministic score, or NaN.
 * The Beta distribution is slow to evaluate, so each level is kept with its inputs until they change.
 */
export type Placings = Record<
  StateMetric,
  { level: Float32Array; alpha: Float32Array; beta: Float32Array; score: Uint16Array }
>;

const KEYS_A_STEP = 2_048;

export function emptyPlacings(slots: number): Placings {
  return recordOf(STATE_METRICS, () => ({
    level: new Float32Array(slots).fill(Number.NaN),
    alpha: new Float32Array(slots),
    beta: new Float32Array(slots),
    score: new Uint16Array(slots),
  }));
}

/** By player key: the last valid deterministic reading plus one, or 0. */
function latestScores(
  slices: readonly Slice<"latestScores">[],
  metric: StateMetric,
  slots: number,
): Uint16Array {
  const latest = new Uint16Array(slots);
  eachRun(slices, "latestScores", {}, ({ key, columns: { [metric]: logged }, from, to }) => {
    for (let row = from; row < to; row++) if (logged[row] !== 0) latest[key[row]!] = logged[row]!;
  });
  return latest;
}

type Inputs = Omit<Placings[StateMetric], "level"> & { isWanted: Uint8Array };

function place(known: Placings[StateMetric], inputs: Inputs, from: number, to: number): void {
  for (let key = from; key < to; key++) {
    const alpha = inputs.alpha[key]!;
    const beta = inputs.beta[key]!;
    const score = inputs.isWanted[key] && alpha > 0 && beta > 0 ? inputs.score[key]! : 0;
    if (
      score === known.score[key] &&
      (score === 0 || (alpha === known.alpha[key] && beta === known.beta[key]))
    )
      continue;
    known.level[key] =
      score === 0 ? Number.NaN : Math.abs(2 * betaCdf((score - 1) / SCALE / MAX_SCORE, alpha, beta) - 1);
    [known.alpha[key], known.beta[key], known.score[key]] = [alpha, beta, score];
  }
}

/** Places each of these players' latest deterministic scores in their posteriors, and nobody else's. */
export function* placeScores(
  placings: Placings,
  slices: readonly Slice<"latestScores">[],
  columns: StateColumns,
  keys: Int32Array,
): Steps<void> {
  const slots = columns.present.length;
  const isWanted = maskOf(keys, slots);
  for (const metric of STATE_METRICS) {
    const [alpha, beta] = [columns[`alpha.${metric}`], columns[`beta.${metric}`]];
    const inputs = { alpha, beta, score: latestScores(slices, metric, slots), isWanted };
    for (let from = 0; from < slots; from += KEYS_A_STEP)
      yield place(placings[metric], inputs, from, Math.min(slots, from + KEYS_A_STEP));
  }
}
