import { type Gate, isGate } from "@/lib/gates/gates";
import type { StepKind } from "@/lib/rollouts/lifecycle/inputs";
import type { AttemptId, Rollout, RolloutStatus } from "@/lib/rollouts/rollout";
import type { Schedule } from "@/lib/schedules/schedule";
import type { Verdict } from "@/lib/verdict";

const LIVE: RolloutStatus[] = ["running", "paused"];
const STARTED: RolloutStatus[] = [...LIVE, "concluded", "rolled_back"];

/** A roll-back can follow a conclusion, and be repeated where the game has gone on assigning. */
const ALLOWED_WHILE: Record<Exclude<StepKind, "create">, RolloutStatus[]> = {
  edit: ["draft"],
  discard: ["draft"],
  start: ["draft"],
  ramp: ["running"],
  pause: ["running"],
  resume: ["paused"],
  release: ["draft", ...LIVE],
  reweight: LIVE,
  criteria: LIVE,
  safeguard: LIVE,
  conclude: LIVE,
  roll_back: STARTED,
  move: STARTED,
};

export function allows({ status, percentage }: Rollout, kind: keyof typeof ALLOWED_WHILE): boolean {
  // Where only the game enrols, there is nothing of ours to pause.
  return ALLOWED_WHILE[kind].includes(status) && !(kind === "pause" && percentage === 0);
}

/** Starting a phase goes past the gate before it, and ramping past its own. */
export function gateOf(kind: StepKind, phase: number): Gate | null {
  const gate = kind === "start" ? phase - 1 : phase;
  return (kind === "start" || kind === "ramp") && isGate(gate) ? gate : null;
}

export type GateStanding = { gate: Gate; verdict: Verdict; answer: string };

/** What a step would do. */
export type Preview = {
  summary: string;
  /** Those whose cohort it changes, in all and by their new cohort. */
  players: number;
  cohorts: { phase: number; cohort: string; players: number }[];
  /** So many of one attempt's players go to another now, and others follow as they become eligible. */
  handOvers: { from: AttemptId; to: AttemptId; players: number }[];
  notes: string[];
  /** What the person is unlikely to expect. */
  warnings: string[];
  /** Stands for the other rollouts and the alerts that this rests on. The step is refused if they have changed. */
  basis: string;
  /** The gate that it goes past without a pass, which takes a reason of its own. */
  gate: GateStanding | null;
};

export type RolloutSettings = Pick<
  Rollout,
  | "attempt"
  | "version"
  | "status"
  | "hypothesis"
  | "arms"
  | "eligibility"
  | "percentage"
  | "autoRollback"
  | "criteria"
> & { schedule?: Schedule };

export function settingsOf(rollout: Rollout): RolloutSettings {
  const { attempt, version, status, hypothesis, arms, eligibility, percentage, autoRollback, criteria } =
    rollout;
  return { attempt, version, status, hypothesis, arms, eligibility, percentage, autoRollback, criteria };
}

/** What a step's audit entry holds as "after". */
export type StepOutcome = RolloutSettings & {
  summary: string;
  players: number;
  gate?: GateStanding & { reason: string };
  moves?: { userId: string; from: string | null; to: string }[];
};

export type Applied = Pick<StepOutcome, "summary" | "players" | "version">;

export type TakenStep = StepOutcome & {
  id: number;
  phase: number;
  kind: StepKind | "hand_over" | "schedule";
  at: number;
  actor: string;
  reason: string;
};

/** When a rollout's share last changed. `steps` are its phase's, the newest first. */
export function shareSince({ attempt, startedAt }: Rollout, steps: TakenStep[]): number | null {
  return steps.find((step) => step.attempt === attempt && step.kind === "ramp")?.at ?? startedAt;
}
