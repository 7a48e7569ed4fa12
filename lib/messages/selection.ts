import type { Exclusion } from "@/lib/summaries/reading";
import type { Span } from "@/lib/time/period";
import { type Filters, timesOf, viewHref } from "@/lib/view";

/**
 * Which of a view's messages to list. Each choice matches one kind of mark on the charts. Scores, means and
 * differences are the lower edges of their bins.
 * `player` keeps one player's.
 * "repeats" are retried writes and "future" the rows stamped ahead of the clock, which no figure counts.
 */
export type MessageSelection = { player?: string } & (
  | { show: "all" }
  | { show: "pairs" }
  | { show: "repeats" }
  | { show: "future" }
  | { show: "within" | "beyond"; points: 5 | 10 }
  | { show: "scores"; deterministic: number; bayesian: number }
  | { show: "difference"; difference: number; mean?: number }
  | { show: "excluded"; cause?: Exclusion }
  | { show: "latency"; least?: number; below?: number }
  | { show: "excludedLatency"; cause?: Exclusion }
);

export function messagesHref(filters: Filters, selection: MessageSelection): string {
  return viewHref("/messages", filters, { compare: undefined }, selection);
}

/** The messages of one bucket of a time chart. */
export function bucketMessagesHref(
  filters: Filters,
  { bucket, ...span }: Span & { bucket: string },
  show: "all" | "pairs" | "latency",
): string {
  const isWholeDay = !`${bucket}${filters.from}${filters.to}`.includes("T");
  return messagesHref(
    { ...filters, ...(isWholeDay ? { range: undefined, from: bucket, to: bucket } : timesOf(span)) },
    { show },
  );
}
