import type { Rollout } from "@/lib/rollouts/rollout";
import type { MoodGroup, PatternGroup } from "@/lib/state/vocabulary";
import type { Comparison } from "@/lib/stats/compare-arms";
import type { Sequence } from "@/lib/stats/confidence-sequence";
import type { Estimate } from "@/lib/stats/estimate";
import type { SampleRatio } from "@/lib/stats/sample-ratio";
import type { Bucket, Span } from "@/lib/time/period";
import type { Limit, Verdict } from "@/lib/verdict";

export const LOG_OUTCOMES = [
  "messages_per_session",
  "retention_d7",
  "retention_d1",
  "messages_per_day",
] as const;
export type LogOutcome = (typeof LOG_OUTCOMES)[number];

/** Those with a limit come first. */
export const OUTCOMES = [
  "messages_per_session",
  "retention_d7",
  "skip_spread",
  "retention_d1",
  "messages_per_day",
] as const;
export type OutcomeName = (typeof OUTCOMES)[number];

/** The outcomes that call for a roll-back once they are shown to be past their margin. */
export const GUARDRAILS = ["messages_per_session", "retention_d7"] as const;
export type Guardrail = (typeof GUARDRAILS)[number];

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
 */
export const RESULTS_VERSION = 2;

/** Everything that is measured. This is what freezes, so it holds no player's id. */
export type Measurements = {
  version: 1 | typeof RESULTS_VERSION;
  window: Window | null;
  sequence: Sequence;
  days: Bucket[];
  arms: ArmFigures[];
  states: ArmStates[];
  scoring: ArmScoring[];
  srm: SampleRatio;
  leftOut: LeftOut;
  /** Counted only until they left for another phase or lost their assignment. */
  movedOn: number;
  /** Counted only from the first day that the log still holds. */
  enrolledBeforeLog: number;
  /** Those whose earlier activity sharpens messages per day. */
  withHistory: number;
  comparisons: Record<OutcomeName, ByTreatment<Comparison>>;
  chapters: { chapter: number; players: number; outcomes: Record<LogOutcome, ByTreatment<Comparison>> }[];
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

export type Outcome = Comparison & { judgement: Judgement | null };

export type TrustCheck = {
  id: "summaries" | "sample_ratio" | "logging" | "two_arms" | "left_out" | "log_coverage";
  /** No verdict is given while a check is blocking. */
  level: "ok" | "note" | "warning" | "blocking";
  title: string;
  detail: string;
};

export type Advice = { action: "ramp" | "roll_back" | "wait" | "investigate" | "none"; sentence: string };

export type RolloutResults = Omit<Measurements, "comparisons"> & {
  rollout: Rollout;
  frozenAt: number | null;
  treatments: string[];
  checks: TrustCheck[];
  /** Why no verdict can be given. */
  withheld: string | null;
  outcomes: Record<OutcomeName, ByTreatment<Outcome>>;
  advice: Advice;
};
