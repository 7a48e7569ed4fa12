import type { Chapter, Metric } from "@/lib/game";
import { admits, conditionsOf } from "@/lib/query/conditions";
import type { Vote } from "@/lib/reviews/score";
import type { Filters } from "@/lib/view";

export const REASONS = ["threshold", "divergence", "random"] as const;
export type Reason = (typeof REASONS)[number];

export type Disagreement = "premature" | "missed";
export type LogCorrection = "changed" | "removed" | "added";

/** What a case's messages show. Differences are in points, and times in epoch milliseconds. */
export type CaseFacts = {
  /** What the reviewer is asked about. */
  metric: Metric;
  disagreement: Disagreement | null;
  pairs: number;
  bias: number;
  mae: number;
  firstAt: number;
  lastAt: number;
};

/** One player in one chapter. */
export type ReviewCase = CaseFacts & {
  id: number;
  userId: string;
  chapter: Chapter;
  queuedAt: number;
  reasons: Reason[];
  /** Its place in the order of the random draw. */
  draw: number | null;
  retired: { correction: LogCorrection; at: number } | null;
  /** Each reviewer's standing rating, the latest last. */
  votes: Vote[];
};

export function isRated({ votes }: ReviewCase): boolean {
  return votes.length > 0;
}

export function isExtreme({ reasons }: ReviewCase): boolean {
  return reasons.some((reason) => reason !== "random");
}

export function voteBy({ votes }: ReviewCase, reviewerId: string): Vote | undefined {
  return votes.find((vote) => vote.reviewerId === reviewerId);
}

export function isIn(item: ReviewCase, { chapter, metric }: Pick<Filters, "chapter" | "metric">): boolean {
  return (
    conditionsOf({ chapter }).every((condition) => admits(condition, item.chapter)) &&
    (metric === undefined || item.metric === metric)
  );
}
