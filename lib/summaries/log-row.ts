import type { Metric } from "@/lib/game";
import { HOUR_MS } from "@/lib/time/units";

/** A row's id in the log. It is text where a JSON number would round it. */
export type LogId = number | string;

export function toLogId(text: string): LogId {
  return Number.isSafeInteger(Number(text)) ? Number(text) : text;
}

/** A log row as Postgres sends it: its id, scores and latency as text. */
export type LogRow = Record<`${"det" | "bay"}_${Metric}`, string | null> & {
  id: string;
  user_id: string;
  message_id: string | null;
  /** Epoch milliseconds, with a fraction. */
  at: number;
  chapter: number | null;
  total_messages: number | null;
  latency: string | null;
};

/** A row that has the player and `message_id` of one with a lower id, stamped this close to it, is a retried write. */
export const REPEAT_WINDOW_MS: number = HOUR_MS;
