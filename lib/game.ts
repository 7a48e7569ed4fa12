import { MINUTE_MS } from "@/lib/time/units";

export const STATE_METRICS = ["intimacy", "passion", "trust", "secureness"] as const;
export type StateMetric = (typeof STATE_METRICS)[number];

export const METRICS = ["composite", ...STATE_METRICS] as const;
export type Metric = (typeof METRICS)[number];

export const COMPOSITE_WEIGHTS: Record<StateMetric, number> = {
  intimacy: 0.3,
  passion: 0.25,
  trust: 0.25,
  secureness: 0.2,
};

export const CHAPTERS = [1, 2, 3, 4, 5] as const;
export type Chapter = (typeof CHAPTERS)[number];

/** Stands for a chapter that is NULL or outside 1–5. */
export const UNKNOWN_CHAPTER = 0;

export const CHAPTER_NAMES: Record<Chapter, string> = {
  1: "Curiosity",
  2: "Intrigue",
  3: "Investment",
  4: "Intimacy",
  5: "Established",
};

/** The composite score at which a chapter's boss is reached. */
export const BOSS_THRESHOLDS: Record<Chapter, number> = { 1: 55, 2: 60, 3: 65, 4: 70, 5: 75 };

export function isChapter(value: unknown): value is Chapter {
  return CHAPTERS.includes(value as Chapter);
}

/** Bands of a player's message count, both ends included. */
export const EXPERIENCE_BANDS = [
  { id: "1-10", label: "1–10 (cold start)", first: 1, last: 10 },
  { id: "11-50", label: "11–50", first: 11, last: 50 },
  { id: "51-200", label: "51–200", first: 51, last: 200 },
  { id: "201+", label: "Above 200", first: 201, last: Number.POSITIVE_INFINITY },
] as const;
export type Experience = (typeof EXPERIENCE_BANDS)[number]["id"] | "unknown";

export const CONTROL_COHORT = "control";
export const UNASSIGNED_COHORT = "unassigned";
export const MAX_COHORT_LENGTH = 20;

export const SESSION_GAP_MS = 30 * MINUTE_MS;

export function compositeOf(scores: Record<StateMetric, number>): number {
  return STATE_METRICS.reduce((sum, metric) => sum + COMPOSITE_WEIGHTS[metric] * scores[metric], 0);
}
