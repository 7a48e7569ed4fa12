import type { Experience } from "@/lib/game";
import type { Exclusion } from "@/lib/summaries/reading";
import { type Filters, viewHref } from "@/lib/view";

/**
 * Which of a view's messages to list. Each choice matches one kind of mark on the charts. Scores, means and
 * differences are the lower edges of their bins, and `hour` is an hourly bucket.
 */
export type MessageSelection =
  | { show: "all"; hour?: string }
  | { show: "pairs"; hour?: string }
  | { show: "experience"; experience: Experience }
  | { show: "within" | "beyond"; points: 5 | 10 }
  | { show: "scores"; deterministic: number; bayesian: number }
  | { show: "difference"; difference: number; mean?: number }
  | { show: "excluded"; cause?: Exclusion }
  | { show: "latency"; least?: number; below?: number; hour?: string }
  | { show: "excludedLatency"; cause?: Exclusion };

/** Like the shared filters, but the chapter can be the unknown one, 0. */
export type MessageFilters = Omit<Filters, "chapter"> & { chapter?: number };

export function messagesHref(filters: MessageFilters, selection: MessageSelection): string {
  return viewHref("/messages", filters, { compare: undefined }, selection);
}

/** The messages of one bucket of a time chart. */
export function bucketMessagesHref(
  filters: MessageFilters,
  bucket: string,
  show: "all" | "pairs" | "latency",
): string {
  const day = bucket.slice(0, "2026-03-08".length);
  return messagesHref(
    { ...filters, range: undefined, from: day, to: day },
    { show, hour: bucket === day ? undefined : bucket },
  );
}
