import { bisectLeft, sum } from "d3-array";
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

const COLUMNS = ["id", "at", "chapter", ...SCORES] as const;

function blankHistory(length: number): History {
  return {
    ...recordOf(SCORES, () => new Int16Array(length)),
    id: new Float64Array(length),
    at: new Float64Array(length),
    chapter: new Uint8Array(length),
  };
}

/** Of rows in time order. */
export function historyOf(rows: readonly LogRow[]): History {
  const history = blankHistory(rows.length);
  history.id.set(rows.map((row) => row.id));
  history.at.set(rows.map((row) => row.at));
  history.chapter.set(rows.map((row) => (isChapter(row.chapter) ? row.chapter : UNKNOWN_CHAPTER)));
  for (const metric of METRICS) {
    const [deterministic, bayesian] = [`det_${metric}`, `bay_${metric}`] as const;
    history[`deterministic.${metric}`].set(rows.map((row) => readScore(row[deterministic])));
    history[`bayesian.${metric}`].set(rows.map((row) => readScore(row[bayesian])));
  }
  return history;
}

/** The pieces end to end, less the oldest messages beyond `MAX_HISTORY`. */
export function joinHistories(pieces: readonly History[]): History {
  const length = sum(pieces, ({ id }) => id.length);
  const joined = blankHistory(Math.min(length, MAX_HISTORY));
  let start = joined.id.length - length;
  for (const piece of pieces) {
    for (const name of COLUMNS)
      joined[name].set(piece[name].subarray(Math.max(0, -start)), Math.max(0, start));
    start += piece.id.length;
  }
  return joined;
}

/** How many of the messages come before a time. */
export function countBefore({ at }: History, time: number): number {
  return bisectLeft(at, time);
}

export function messagesBefore(history: History, time: number): History {
  const count = countBefore(history, time);
  return recordOf(COLUMNS, (name) => history[name].subarray(0, count)) as History;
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
