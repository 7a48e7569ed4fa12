import type { Criteria } from "@/lib/rollouts/criteria";
import type { GroupingName } from "@/lib/rollouts/measurement/groups";
import type { OutcomeDefinition } from "@/lib/rollouts/outcomes";
import type { Rollout } from "@/lib/rollouts/rollout";
import type { MoodGroup, PatternGroup } from "@/lib/state/vocabulary";
import type { Comparison } from "@/lib/stats/compare-arms";
import type { Sequence } from "@/lib/stats/confidence-sequence";
import type { Estimate } from "@/lib/stats/estimate";
import type { SampleRatio } from "@/lib/stats/sample-ratio";
import type { Bucket, Span } from "@/lib/time/period";
import type { Limit, Verdict } from "@/lib/verdict";

export type ByTreatment<Value> = Record<string, Value>;

export type ArmFigures = {
  cohort: string;
  /** Those who count in the results, and as many as the weights lead one to expect. */
  players: number;
  expected: number;
  activePlayers: number;
  messages: number;
  sessions: number;
  playerDays: number;
  /** Days on which it logged nothing, though the other arms' activity says that it should have. */
  silentDays: number;
  /** Players enrolled by the end of each of the results' `days`. */
  enrolled: number[];
  /** Those who played on each of those days. */
  active: number[];
  retention: { day: number; players: number; share: number | null }[];
};

/** What the state documents of an arm's players say. */
export type ArmStates = {
  cohort: string;
  moods: Record<MoodGroup, number>;
  engagement: Record<PatternGroup, number>;
  /** The share of recent surprises in tier 2 or 3. */
  crisisShare: Estimate;
};

/** Over the messages that the arm's members sent while they were in it. */
export type ArmScoring = {
  cohort: string;
  mae: Estimate;
  bias: Estimate;
  p50: number | null;
  p99: number | null;
};

export type LeftOut = { byHand: number; twoArms: number; otherCohort: number };

/** From the first enrolment to the moment up to which outcomes are counted. */
export type Window = Span & {
  from: string;
  to: string;
  /** Calendar days that have ended, on which a counted player sent a message. */
  loggedDays: number;
  endsAtNewestData: boolean;
};

/**
 * Raise this when a figure's meaning changes, and say below what the earlier versions, which stay frozen, meant.
 * 1: retried writes counted, and `scoring` covered every message logged under the cohort's name.
 *    Nothing was capped, only messages per day was adjusted, and idle players counted in the skip spread.
 */
export const RESULTS_VERSION = 2;

/** Capped and adjusted. `raw` is neither, and results of version 1 lack it. */
export type Effect = Comparison & { raw: Comparison | null };

type ByOutcome<Value> = Record<string, ByTreatment<Value>>;

/** The members who had one thing in common when they were assigned. */
export type Group = { by: GroupingName; value: string; players: number };

/** The count of messages that `players` were scaled down to, and the busiest of them. Frozen results name none. */
export type Cap = {
  messages: number | null;
  players: number;
  accounts: { userId: string; cohort: string; messages: number }[];
};

/** Changes from control: as they stood at the end of each of `days`, and within each of `stretches`. */
export type Trend = { overTime: Estimate[]; sinceAssignment: Estimate[] };

/** A stretch is of days since each player's assignment. */
export type Trends = {
  days: Bucket[];
  stretches: { first: number; last: number }[];
  outcomes: ByOutcome<Trend>;
};

/** What is worked out only when it is asked for. Results of version 1 have no trends. */
export type Details = { scoring: ArmScoring[]; trends: Trends | null };

export type FrozenMeasurements = Measurements & Details;

/** What the verdicts rest on. */
export type Measurements = {
  version: 1 | typeof RESULTS_VERSION;
  window: Window | null;
  sequence: Sequence;
  days: Bucket[];
  arms: ArmFigures[];
  states: ArmStates[];
  srm: SampleRatio;
  leftOut: LeftOut;
  /** Counted only until they left for another phase or lost their assignment. */
  movedOn: number;
  /** Counted only from the first day that the log still holds. */
  enrolledBeforeLog: number;
  /** Those whose earlier activity sharpens the outcomes. */
  withHistory: number;
  /** Whether the skip spread is of skips that the game sent, rather than of its posteriors. */
  realSkips: boolean;
  cap: Cap;
  definitions: OutcomeDefinition[];
  comparisons: ByOutcome<Effect>;
  groups: (Group & { outcomes: ByOutcome<Comparison> })[];
};

/** Further players, and the days until they are in at the present pace. No days: enrolment has stalled. */
export type Needed = { players: number; days: number | null };

export type Judgement = {
  scale: "relative" | "absolute";
  limit: Limit;
  /** The difference from control, on that scale. */
  estimate: Estimate;
  verdict: Verdict;
  /** Why it is undecided. */
  reason: string | null;
  needed: Needed | null;
};

export type Outcome = Effect & { judgement: Judgement | null };

/** It is shown to be past a guardrail's margin, while the whole is not. */
export type HarmedGroup = Group & { outcome: string; cohort: string; estimate: Estimate };

export type TrustCheck = {
  id: "summaries" | "sample_ratio" | "logging" | "two_arms" | "left_out" | "log_coverage";
  /** No verdict is given while a check is blocking. */
  level: "ok" | "note" | "warning" | "blocking";
  title: string;
  detail: string;
};

export type Advice = {
  action: "ramp" | "roll_back" | "wait" | "investigate" | "review_group" | "none";
  sentence: string;
};

export type RolloutResults = Omit<Measurements, "comparisons"> & {
  rollout: Rollout;
  frozenAt: number | null;
  treatments: string[];
  checks: TrustCheck[];
  /** Why no verdict can be given. */
  withheld: string | null;
  criteria: Criteria;
  outcomes: ByOutcome<Outcome>;
  harmed: HarmedGroup[];
  advice: Advice;
};
