import type { Finding } from "@/lib/findings/finding";
import type { ReportScope } from "@/lib/report-scope";
import type { LogId } from "@/lib/summaries/log-row";
import type { Exclusion } from "@/lib/summaries/reading";
import type { Bucket, Period } from "@/lib/time/period";
import type { Verdict } from "@/lib/verdict";

/** In milliseconds, and exact. All are null when `count` is 0. */
export type Percentiles = {
  count: number;
  p50: number | null;
  p90: number | null;
  p99: number | null;
  max: number | null;
};

export const NO_LATENCIES: Percentiles = { count: 0, p50: null, p90: null, p99: null, max: null };

/** How many messages took each latency, in hundredths of a millisecond and rising. */
export type LatencyCounts = { latency: number; messages: number }[];

export type LatencySummary = Percentiles & {
  /** Why the percentiles are null. */
  reason: string | null;
  trend: (Bucket & Percentiles)[];
};

/** p99 must stay below `limit`. `over` counts the messages that took that long or longer. */
export type Budget = { limit: number; over: number; verdict: Verdict };

export type SlowMessage = {
  id: LogId;
  userId: string;
  at: string;
  latency: number;
  chapter: number;
  cohort: string;
};

export type LatencyReport = ReportScope &
  LatencySummary & {
    answer: string;
    excluded: number;
    exclusions: Record<Exclusion, number>;
    /** Retried writes, which are in no other figure. */
    repeats: number;
    budgets: { shadow: Budget; full: Budget };
    /** Bins of equal width on a log scale, from the quickest message to the slowest, empty ones included. */
    histogram: { from: number; to: number; count: number }[];
    /** Chapter 0 is the unknown one. */
    byChapter: (Percentiles & { chapter: number })[];
    slowest: SlowMessage[];
    findings: Finding[];
    /** With `compare=previous`. */
    previous: (LatencySummary & { period: Period }) | null;
  };
