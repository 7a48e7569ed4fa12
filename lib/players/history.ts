import { isChapter, METRICS, type Metric, UNKNOWN_CHAPTER } from "@/lib/game";
import { recordOf } from "@/lib/records";
import type { LogRow } from "@/lib/summaries/log-row";
import { readScore, SCALE, toUnits } from "@/lib/summaries/reading";

export const SCORERS = ["deterministic", "bayesian"] as const;
export type Scorer = (typeof SCORERS)[number];

/** A player with more messages than this is shown by the newest so many. */
export const MAX_HISTORY = 250_000;

/** One player's messages by column, oldest first. Scores are `Reading`s. */
export type History = Record<`${Scorer}.${Metric}`, Int16Array> & {
  id: Float64Array;
  at: Float64Array;
  chapter: Uint8Array;
};

const SCORES = SCORERS.flatMap((scorer) => METRICS.map((metric) => `${scorer}.${metric}` as const));

function blankHistory(length: number): History {
  return {
    ...recordOf(SCORES, () => new Int16Array(length)),
    id: new Float64Array(length),
    at: new Float64Array(length),
    chapter: new Uint8Array(length),
  };
}

/** The first `kept` messages of `earlier`, and then these rows, which are in time order. */
export function historyOf(rows: readonly LogRow[], earlier?: History, kept = 0): History {
  const dropped = Math.max(0, kept + rows.length - MAX_HISTORY);
  const start = kept - dropped;
  const history = blankHistory(start + rows.length);
  for (const name of Object.keys(earlier ?? {}) as (keyof History)[])
    history[name].set(earlier![name].subarray(dropped, kept));

  history.id.set(
    rows.map((row) => row.id),
    start,
  );
  history.at.set(
    rows.map((row) => row.at),
    start,
  );
  history.chapter.set(
    rows.map((row) => (isChapter(row.chapter) ? row.chapter : UNKNOWN_CHAPTER)),
    start,
  );
  for (const metric of METRICS) {
    const [deterministic, bayesian] = [`det_${metric}`, `bay_${metric}`] as const;
    history[`deterministic.${metric}`].set(
      rows.map((row) => readScore(row[deterministic])),
      start,
    );
    history[`bayesian.${metric}`].set(
      rows.map((row) => readScore(row[bayesian])),
      start,
    );
  }
  return history;
}

/** How many of the messages come before a time. */
export function countBefore({ at }: History, time: number): number {
  return at.findLastIndex((each) => each < time) + 1;
}

/** The absolute difference at each position, in hundredths: negative where there is no pair. */
export function gapsOf(history: History, metric: Metric): Int16Array {
  const [deterministic, bayesian] = [history[`deterministic.${metric}`], history[`bayesian.${metric}`]];
  const gaps = new Int16Array(deterministic.length);
  for (let index = 0; index < gaps.length; index++) {
    const isPair = deterministic[index]! >= 0 && bayesian[index]! >= 0;
    gaps[index] = isPair ? Math.abs(bayesian[index]! - deterministic[index]!) : -1;
  }
  return gaps;
}

export type Scores = Record<Scorer | "difference", number | null>;

function scoresAt(history: History, position: number): Record<Metric, Scores> {
  return recordOf(METRICS, (metric) => {
    const [deterministic, bayesian] = SCORERS.map((scorer) => history[`${scorer}.${metric}`][position]!) as [
      number,
      number,
    ];
    const difference = Math.min(deterministic, bayesian) < 0 ? null : (bayesian - deterministic) / SCALE;
    return { deterministic: toUnits(deterministic), bayesian: toUnits(bayesian), difference };
  });
}

/** A message, by its id in the log. */
export type Moment = { id: number; at: string; chapter: number | null; scores: Record<Metric, Scores> };

export function momentAt(history: History, position: number): Moment {
  return {
    id: history.id[position]!,
    at: new Date(history.at[position]!).toISOString(),
    chapter: history.chapter[position] || null,
    scores: scoresAt(history, position),
  };
}
