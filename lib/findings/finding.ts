import type { Metric, StateMetric } from "@/lib/game";
import type { Condition } from "@/lib/query/conditions";
import type { Estimate } from "@/lib/stats/estimate";
import type { ThresholdCases } from "@/lib/tuning/threshold-cases";

/** Where a finding lies. What is absent is not narrowed. */
export type Place = { metric: Metric; chapter?: number; experience?: string; cohort?: string };

export const PLACE_DIMENSIONS = ["chapter", "experience", "cohort"] as const;

export function placeConditions(
  place: Place,
): (Condition & { dimension: (typeof PLACE_DIMENSIONS)[number] })[] {
  return PLACE_DIMENSIONS.flatMap((dimension) =>
    place[dimension] === undefined ? [] : { dimension, values: [String(place[dimension])], negated: false },
  );
}

/** `share` is the part of all squared error that would go if this were put right. */
export type SegmentFinding = {
  kind: "bias" | "scatter";
  share: number;
  place: Place;
  /** Other metrics that scatter in the same place. Their error counts toward `share`. */
  alsoIn: Metric[];
  pairs: number;
  bias: Estimate;
  mae: Estimate;
};

/** `from` and `to` are buckets, both included. `to` is null while the shift lasts. */
export type ShiftFinding = { from: string; to: string | null; usual: number; shifted: number } & (
  | { kind: "divergenceShift"; share: number; metric: Metric }
  | { kind: "latencyShift"; share: null; percentile: "p50" | "p99" }
);

export type ConfidenceFinding = {
  kind: "overconfident" | "underconfident";
  share: null;
  metrics: StateMetric[];
  /** How often those metrics' 90% intervals hold the latest deterministic score. */
  covered: number;
};

export type Discovery = SegmentFinding | ShiftFinding | ConfidenceFinding;

/** A measured criterion of gate 1 that fails. For premature thresholds, `cases` says what they are like. */
export type GateFailure = {
  kind: "gateFailure";
  share: null;
  criterion: string;
  cases?: ThresholdCases["counts"];
};

export type Finding = (Discovery | GateFailure) & {
  /** In plain words, and then the next thing to know. */
  headline: string;
  detail: string;
  /** The messages or the view behind it. */
  href: string;
  /** A scenario that may put it right, on the tuning page. */
  tuningHref?: string;
};

export const COVERAGE_LEVELS = [0.5, 0.8, 0.9] as const;

/** For each level, the share of active players whose latest deterministic score lies in that central interval. */
export type Coverage = Record<
  StateMetric,
  { players: number; levels: { level: number; covered: Estimate }[] }
>;
