import type { Metric } from "@/lib/game";

/** A log row as Postgres sends it, scores and latency as text. */
export type LogRow = Record<`${"det" | "bay"}_${Metric}`, string | null> & {
  id: number;
  user_id: string;
  /** Epoch milliseconds, with a fraction. */
  at: number;
  chapter: number | null;
  total_messages: number | null;
  latency: string | null;
};

export type HistoryEntry = { cohort: string | null; effectiveAt: number };

export type KnownPlayer = {
  key: number;
  group: number;
  /** In the order in which they were recorded. */
  history: HistoryEntry[];
};

/** The position of the entry in force at a time, or -1: the last recorded among those that had taken effect. */
export function entryInForce(history: HistoryEntry[], at: number): number {
  return history.findLastIndex((entry) => entry.effectiveAt <= at);
}
