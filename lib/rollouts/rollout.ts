import { type Chapter, CONTROL_COHORT, MAX_COHORT_LENGTH, UNASSIGNED_COHORT } from "@/lib/game";
import type { Criteria } from "@/lib/rollouts/criteria";

export type RolloutStatus = "draft" | "running" | "paused" | "rolled_back" | "concluded";

export const MAX_ARMS = 8;

/** The usual ramp, in percent. */
export const RAMP_STEPS = [10, 25, 50, 100] as const;

/** Weights are in percent. */
export type Arm = { cohort: string; weight: number };

/** The weights for players who enrol from a time on, or from the start. */
export type Split = { from: number | null; arms: Arm[] };

/** No chapters means all of them. A new player is one whose state was created after the start. `segment` names a saved one. */
export type Eligibility = {
  chapters: Chapter[];
  activeWithinDays: number | null;
  newPlayersOnly: boolean;
  segment?: string;
};

export const EVERYONE: Eligibility = { chapters: [], activeWithinDays: null, newPlayersOnly: false };

/** Idle players send no messages in either arm, so enrolling them would water down any difference. */
export const RECENT_PLAYERS: Eligibility = { ...EVERYONE, activeWithinDays: 14 };

export type AttemptId = { phase: number; attempt: number };

/** Times are epoch milliseconds. */
export type Rollout = {
  phase: number;
  /** A phase that has ended can be tried again. */
  attempt: number;
  /** Rises with every step in the phase, which is how a second editor learns of the first. */
  version: number;
  origin: "shadowboard" | "game";
  status: RolloutStatus;
  hypothesis: string;
  salt: string;
  /** The weights now in force, control first. */
  arms: Arm[];
  /** Empty while the game's weights are unstated, and therefore taken as equal. */
  splits: Split[];
  eligibility: Eligibility;
  percentage: number;
  autoRollback: boolean;
  /** Null: those of its gate, under the limits in force. */
  criteria: Criteria | null;
  /** When they were last changed after the start. */
  criteriaChangedAt: number | null;
  /** The rolled-back attempts of other phases whose players a person has released to it. */
  released: AttemptId[];
  startedAt: number | null;
  endedAt: number | null;
  /** Never stored: it asks for results that count the excluded hours and players too. */
  withExcluded?: boolean;
  /** Its players joined through the history's entries after `afterEntry`, up to `lastEntry`. */
  afterEntry: number;
  lastEntry: number | null;
};

export function isLive({ status }: Pick<Rollout, "status">): boolean {
  return status === "running" || status === "paused";
}

export function hasEnded({ status }: Pick<Rollout, "status">): boolean {
  return status === "rolled_back" || status === "concluded";
}

export function cohortsOf({ arms }: { arms: readonly { cohort: string }[] }): string[] {
  return arms.map((arm) => arm.cohort);
}

export function treatmentsOf(rollout: { arms: readonly { cohort: string }[] }): string[] {
  return cohortsOf(rollout).filter((cohort) => cohort !== CONTROL_COHORT);
}

export function controlFirst(arms: Arm[]): Arm[] {
  return arms.toSorted((a, b) => Number(b.cohort === CONTROL_COHORT) - Number(a.cohort === CONTROL_COHORT));
}

export function equalArms(cohorts: string[]): Arm[] {
  return cohorts.map((cohort) => ({ cohort, weight: 100 / cohorts.length }));
}

export function rolloutHref(phase: number): string {
  return `/cohorts/${phase}`;
}

/** The default of the game's `phase` column. Phase 1 is the shadow, which has no cohorts. */
export const FIRST_PHASE = 2;

/** The phase to offer for a new rollout: a second try of one that was rolled back, or else the next. */
export function nextPhase(rollouts: Rollout[]): number {
  const last = rollouts.at(-1);
  if (!last) return FIRST_PHASE;
  return last.status === "rolled_back" ? last.phase : last.phase + 1;
}

/** What is wrong with a cohort's name, if anything. Postgres counts characters, not UTF-16 units. */
export function cohortNameProblem(name: string): string | null {
  const length = [...name].length;
  if (length === 0) return "needs a name";
  if (length > MAX_COHORT_LENGTH)
    return `has ${length} characters, and the game stores at most ${MAX_COHORT_LENGTH}`;
  if (/[\p{Cc}\p{Cs}]/u.test(name)) return "cannot hold a control character";
  return name === UNASSIGNED_COHORT ? "is the name for players who have no cohort" : null;
}
