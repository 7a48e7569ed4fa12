import type { Coverage, Finding } from "@/lib/findings/finding";
import type { Chapter, Experience, Metric } from "@/lib/game";
import type { ReportScope } from "@/lib/report-scope";
import type { Estimate, Interval } from "@/lib/stats/estimate";
import type { FigureName } from "@/lib/stats/pair-figures";
import type { Exclusion } from "@/lib/summaries/reading";
import type { Bucket, Period } from "@/lib/time/period";

// Scores and differences are in points. A difference is Bayesian less deterministic.

export type MetricAgreement = Record<FigureName, number | null> & {
  pairs: number;
  excluded: number;
  exclusions: Record<Exclusion, number>;
  limits: Interval | null;
  intervals: Record<FigureName, Interval | null>;
  /** Why a figure, or only its interval, is null. */
  reasons: Partial<Record<FigureName, string>>;
};

/** Counts of player-chapters. `both` reached the threshold under both scorers. */
export type ThresholdCounts = { playerChapters: number; premature: number; missed: number; both: number };

export type Thresholds = ThresholdCounts & {
  byChapter: (ThresholdCounts & { chapter: Chapter; threshold: number })[];
};

export type BucketAgreement = { pairs: number; bias: number | null; mae: number | null; rmse: number | null };

/** The outer figures are those of the report's metric. */
export type TrendPoint = Bucket &
  BucketAgreement & { messages: number; metrics: Record<Metric, BucketAgreement> };

/** Each cell is [lower edge of x, lower edge of y, pairs]. Empty cells are left out. */
export type Grid = { xWidth: number; yWidth: number; cells: [x: number, y: number, pairs: number][] };

export type Breakdown = Record<Metric, { pairs: number; bias: Estimate; mae: Estimate }>;

export type AgreementSummary = {
  messages: number;
  /** Retried writes, which are in no other figure. */
  repeats: number;
  /** Players with a pair in the report's metric. */
  players: number;
  metrics: Record<Metric, MetricAgreement>;
  thresholds: Thresholds;
  trend: TrendPoint[];
};

export type AgreementReport = ReportScope &
  AgreementSummary & {
    answer: string;
    /** The metric that the trend's outer figures, the grids, the histogram and the players are about. */
    metric: Metric;
    /** x: deterministic score. y: Bayesian score. */
    density: Grid;
    /** x: mean of the two scores. y: difference. */
    blandAltman: Grid;
    /** One-point bins from the least difference to the greatest, empty ones included. */
    histogram: { from: number; to: number; pairs: number }[];
    /** Chapter 0 is the unknown one. Rows with no pairs are left out. */
    byChapter: { chapter: number; metrics: Breakdown }[];
    byExperience: { experience: Experience; metrics: Breakdown }[];
    divergentPlayers: { minimumPairs: number; players: { userId: string; pairs: number; mae: number }[] };
    findings: Finding[];
    coverage: Coverage;
    /** Gate 1's limit on the composite average gap. Null until the log is summarised. */
    maeLimit: number | null;
    /** With `compare=previous`. */
    previous: (AgreementSummary & { period: Period }) | null;
  };

export function estimateOf(agreement: MetricAgreement, name: FigureName): Estimate {
  return {
    value: agreement[name],
    interval: agreement.intervals[name],
    reason: agreement.reasons[name],
  } as Estimate;
}
