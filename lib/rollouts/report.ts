import { sum } from "d3-array";
import { plural } from "@/lib/format";
import { CONTROL_COHORT } from "@/lib/game";
import type { GateReport } from "@/lib/gates/report";
import type { CohortSize } from "@/lib/rollouts/lifecycle/attempts";
import type { TakenStep } from "@/lib/rollouts/lifecycle/steps";
import type { Advice, RolloutResults } from "@/lib/rollouts/results";
import { isLive, type Rollout } from "@/lib/rollouts/rollout";
import { RETENTION_LAG_DAYS } from "@/lib/rollouts/verdicts/needed";
import type { ScheduleReport } from "@/lib/schedules/report";
import type { Status } from "@/lib/summaries/status";

type RolloutState = {
  answer: string;
  /** What the game reads at this moment, hand-placed players included. */
  present: CohortSize[];
  /** Why cohorts cannot be changed from here. */
  writeProblem: string | null;
  status: Status;
};

export type RolloutReport = RolloutResults &
  RolloutState & {
    /** How many the phase has had. */
    attempts: number;
    /** The attempt that a roll-back and the gate go by: the latest, or the one before a draft. */
    inForce: Rollout;
    /** The players whom the phase's other attempts still have. */
    inOtherAttempts: CohortSize[];
    /** The rolled-back players of other phases who have not been released to it. */
    awaitingRelease: number;
    gate: GateReport | null;
    schedule: ScheduleReport | null;
    steps: TakenStep[];
  };

export type RolloutEntry = {
  rollout: Rollout;
  advice: Advice;
  players: number;
  schedule: ScheduleReport | null;
};

export type RolloutsReport = RolloutState & { rollouts: RolloutEntry[] };

/** Until day 7 has come, the rollout's own data cannot say how far off a decision is, and the planner does. */
export function isTooEarly({ rollout, window }: RolloutReport): boolean {
  if (rollout.status === "draft") return true;
  return (
    rollout.origin === "shadowboard" && isLive(rollout) && (window?.loggedDays ?? 0) < RETENTION_LAG_DAYS
  );
}

/** Those whom the game has put in a treatment since the roll-back. */
export function strayPlayers({ rollout, inForce, present, inOtherAttempts }: RolloutReport): number {
  if (inForce.status !== "rolled_back" || rollout.attempt < inForce.attempt) return 0;
  return sum([...present, ...inOtherAttempts], ({ cohort, players }) =>
    cohort === CONTROL_COHORT ? 0 : players,
  );
}

const GATE_STANDINGS = { pass: "has passed", fail: "has failed", undecided: "is undecided" };

/** Safe guardrails are only part of a gate, so advice to go on always says where the gate stands. */
export function rolloutAnswer({ action, sentence }: Advice, gate: GateReport | null): string {
  return action === "ramp" && gate
    ? `${sentence} Gate ${gate.gate} ${GATE_STANDINGS[gate.verdict]}.`
    : sentence;
}

const URGENCY: Advice["action"][] = ["roll_back", "investigate", "review_group", "ramp", "wait"];

export function rolloutsAnswer(entries: RolloutEntry[]): string {
  const live = entries.filter(({ rollout }) => isLive(rollout));
  const [first] = live.toSorted(
    (a, b) => URGENCY.indexOf(a.advice.action) - URGENCY.indexOf(b.advice.action),
  );
  if (!first)
    return entries.length === 0 ? "No player has been assigned to a cohort yet." : "No rollout is under way.";
  const opening =
    live.length === 1
      ? `Phase ${first.rollout.phase} is under way with ${plural(first.players, "player")}.`
      : `${live.length} rollouts are under way. Look at phase ${first.rollout.phase} first.`;
  return `${opening} ${first.advice.sentence}`;
}
