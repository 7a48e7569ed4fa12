import { bisectLeft } from "d3-array";
import { METRICS, type Metric } from "@/lib/game";
import { recordOf } from "@/lib/records";
import type { LogId } from "@/lib/summaries/log-row";
import { type Reading, SCALE, toUnits } from "@/lib/summaries/reading";

export const SCORERS = ["deterministic", "bayesian"] as const;
export type Scorer = (typeof SCORERS)[number];

/** A player with more messages than this is shown by the newest so many. */
export const MAX_HISTORY = 250_000;

/** Stored review cases depend on this order. */
export const SCORE_NAMES = METRICS.flatMap((metric) =>
  SCORERS.map((scorer) => `${scorer}.${metric}` as const),
);

/** One player's messages by column, oldest first. Chapter 0 is the unknown one. */
export type PlayerLog = Record<`${Scorer}.${Metric}`, Reading[]> & {
  id: LogId[];
  at: number[];
  chapter: number[];
};

/** How many of the messages come before a time. */
export function countBefore({ at }: PlayerLog, time: number): number {
  return bisectLeft(at, time);
}

/** The absolute difference at each position, in hundredths: negative where there is no pair. */
export function gapsOf(history: PlayerLog, metric: Metric): number[] {
  const bayesian = history[`bayesian.${metric}`];
  return history[`deterministic.${metric}`].map((deterministic, index) =>
    deterministic >= 0 && bayesian[index]! >= 0 ? Math.abs(bayesian[index]! - deterministic) : -1,
  );
}

export type Scores = Record<Scorer | "difference", number | null>;

function scoresAt(history: PlayerLog, position: number): Record<Metric, Scores> {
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
export type Moment = { id: LogId; at: string; chapter: number | null; scores: Record<Metric, Scores> };

export function momentAt(history: PlayerLog, position: number): Moment {
  return {
    id: history.id[position]!,
    at: new Date(history.at[position]!).toISOString(),
    chapter: history.chapter[position] || null,
    scores: scoresAt(history, position),
  };
}
