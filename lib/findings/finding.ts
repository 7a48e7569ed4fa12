import type { FormatName } from "@/lib/format";
import type { Metric, StateMetric } from "@/lib/game";
import type { Condition } from "@/lib/query/conditions";
import type { DimensionName } from "@/lib/query/dimensions";
import type { Estimate } from "@/lib/stats/estimate";
import type { ThresholdCases } from "@/lib/tuning/threshold-cases";

/** Where a finding lies. What is absent is not narrowed. `other` is a value of any further dimension. */
export type Place = {
  metric: Metric;
  chapter?: number;
  experience?: string;
  cohort?: string;
  other?: { dimension: DimensionName; value: string };
};

export const PLACE_DIMENSIONS = ["chapter", "experience", "cohort"] as const;

export function placeConditions(
  place: Place,
): (Condition & { dimension: (typeof PLACE_DIMENSIONS)[number] })[] {
  return PLACE_DIMENSIONS.flatMap((dimension) =>
    place[dimension] === undefined ? [] : { dimension, values: [String(place[dimension])], negated: false },
  );
}

/** A figure before and after: a shift, or putting the finding right. */
export type Effect = { label: string; format: FormatName; before: number; after: number };

/** The squared error that a finding accounts for in one metric. */
export type Part = { metric: Metric; excess: number };

/** `share` is the part of all squared error that would go if this were put right. */
export type SegmentFinding = {
  kind: "bias" | "scatter";
  share: number;
  place: Place;
  /** Other metrics that do the same in the same place. Their error counts toward `share`. */
  alsoIn: Metric[];
  /** `lean` is the bias there. Under `place.other`, it is what is left once chapter, experience and cohort are allowed for. */
  parts: (Part & { lean: number })[];
  pairs: number;
  bias: Estimate;
  mae: Estimate;
  effects: Effect[];
};

/**
 * `from` and `to` are days, both included. `to` is null if it still lasted on the last day that was searched, which is
 * `seenUntil`, or else today.
 */
export type Course = {
  from: string;
  to: string | null;
  seenUntil: string | null;
  usual: number;
  shifted: number;
};

export type ShiftFinding = Course &
  (
    | { kind: "divergenceShift"; share: number; metric: Metric; alsoIn: Metric[]; effects: Effect[] }
    | { kind: "latencyShift"; share: null; percentile: "p50" | "p99" }
  );

/** A small group whose scores lie `lean` points from those of others in the same chapter, experience and cohort. */
export type PlayersFinding = {
  kind: "players";
  share: number;
  metric: Metric;
  players: number;
  lean: number;
  /** Those with the most error. */
  userIds: string[];
  parts: Part[];
  effects: Effect[];
};

/** One player makes up this `part` of the messages, of the squared error, or of the slowest hundredth of messages. */
export type AccountFinding = {
  kind: "account";
  share: null;
  figure: "messages" | "error" | "slow";
  userIds: [string];
  part: number;
};

/** What accounts for a share of the error. */
export type Cause = SegmentFinding | PlayersFinding | Extract<ShiftFinding, { kind: "divergenceShift" }>;

export type ConfidenceFinding = {
  kind: "overconfident" | "underconfident";
  share: null;
  metrics: StateMetric[];
  /** How often those metrics' 90% intervals hold the latest deterministic score. */
  covered: number;
};

export type Discovery = Cause | ShiftFinding | AccountFinding | ConfidenceFinding;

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
  /** The chart or the list that shows it. */
  href: string;
  /** A scenario that may put it right, on the tuning page. */
  tuningHref?: string;
  /** The form that leaves it out, filled in. */
  exclusionHref?: string;
  effects?: Effect[];
};

export const COVERAGE_LEVELS = [0.5, 0.8, 0.9] as const;

/** For each level, the share of active players whose latest deterministic score lies in that central interval. */
export type Coverage = Record<
  StateMetric,
  { players: number; levels: { level: number; covered: Estimate }[] }
>;
