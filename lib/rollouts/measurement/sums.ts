import type { Percentiles } from "@/lib/latency/report";
import type { Kept } from "@/lib/rollouts/measurement/calendar";
import type { GroupingName } from "@/lib/rollouts/measurement/groups";
import type { LeftOut } from "@/lib/rollouts/results";
import type { MoodGroup, PatternGroup } from "@/lib/state/vocabulary";
import type { Moments } from "@/lib/stats/moments";
import type { RatioSums } from "@/lib/stats/ratio";
import type { RegressionSums } from "@/lib/stats/regression";

// What the copy adds up over a rollout's members. `arm` is a position in the rollout's arms, and a day one in its
// calendar. A member's `weight` makes up for a change of weights, after which one arm would hold more late joiners.

/** What is known without the log. */
export type Enrolled = {
  /** When the first of those who count was assigned. Infinity if there is none. */
  firstStart: number;
  leftOut: LeftOut;
  /** By each player's first entry in the attempt, unless it was made by hand or names no arm. */
  firstAssigned: { arm: number; period: number; players: number }[];
  kept: Kept | null;
};

/** Of the members of one arm whom one of the study's outcomes counts. `raw` is before any cap. */
export type OutcomeSums = {
  outcome: number;
  arm: number;
  sums: RegressionSums;
  raw: Omit<RatioSums, "players" | "contributors">;
};

export type Total =
  | ("players" | "activePlayers" | "messages" | "sessions" | "playerDays")
  | ("movedOn" | "enrolledBeforeLog" | "withHistory" | "capped" | "realSkips");

/** Members who joined on one day under one set of weights, and whose stay the log covers alike. */
export type Intake = {
  arm: number;
  day: number;
  /** A position in `periodsOf`. */
  period: number;
  /** Null for those who are still in. */
  leftOn: number | null;
  /** The first and last day after the assignment that the log holds whole. */
  firstWholeDay: number;
  lastWholeDay: number;
  players: number;
  weight: number;
};

/** Members who played on a `day`, `daysIn` after their assignment. `weight` is of those for whom that day counts whole. */
export type Turnout = { arm: number; day: number; daysIn: number; players: number; weight: number };

/** Of members with a state. Until one has played in the rollout, their surprises predate it and are not in `crises`. */
export type StateSums = {
  arm: number;
  players: number;
  mood: MoodGroup;
  pattern: PatternGroup;
  crises: RatioSums;
};

export type RolloutSums = {
  /** For each group, and for everyone, where `by` is null. */
  outcomes: (OutcomeSums & { by: GroupingName | null; value: string | null })[];
  totals: { arm: number; cap: number | null; totals: Record<Total, number> }[];
  /** The busiest of those above the cap. */
  capped: { userId: string; arm: number; messages: number }[];
  intakes: Intake[];
  turnout: Turnout[];
  states: StateSums[];
};

export type ScoringSums = {
  /** The composite, by group of players. */
  scores: { arm: number; players: number; moments: Moments }[];
  latencies: (Percentiles & { key: number })[];
};
