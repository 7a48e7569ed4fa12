import type { Gate } from "@/lib/gates/gates";
import type { Role } from "@/lib/roles";
import type { StepKind } from "@/lib/rollouts/lifecycle/inputs";
import { type AttemptId, hasEnded, type Rollout } from "@/lib/rollouts/rollout";
import { type Clock, localTime } from "@/lib/time/period";
import { DAY_MS, MINUTE_MS } from "@/lib/time/units";

/** How late a step may be and still count as on time, which covers a restart. */
export const GRACE_MS: number = 15 * MINUTE_MS;

/** A step's share, its earliest time, and its conditions. Times are epoch milliseconds. */
export type ScheduledStep = {
  percentage: number;
  earliestAt: number;
  /** At the share before it. */
  days: number;
  /** Measured, over all arms. */
  players: number;
  guardrails: "none_failing" | "all_passing" | "ignored";
  noCriticalAlert: boolean;
  signedGate: boolean;
  approval: Exclude<Role, "viewer"> | null;
};

export type PastStep = ScheduledStep & { takenAt: number; byHand: boolean };

export type Schedule = AttemptId & {
  /** Rises whenever the steps or an approval change. */
  version: number;
  past: PastStep[];
  pending: ScheduledStep[];
  setBy: string;
  setAt: number;
  reason: string;
  /** Why steps may go past a gate that has not passed, and the gates that had failed when this was written. */
  waiver: { reason: string; failed: Gate[] } | null;
  /** When the rollout's share last changed. A draft has none. */
  shareSince: number | null;
  /** Why no more steps are taken. */
  stopped: string | null;
  // The rest concerns the first pending step.
  approvedBy: string | null;
  /** Once it has lost its time, it is not taken before this. */
  notBefore: number | null;
  /** The time of which the webhook has had a day's notice. */
  announcedFor: number | null;
  hold: { at: number; reasons: string[] } | null;
};

export const UNTOUCHED = { approvedBy: null, notBefore: null, announcedFor: null, hold: null };

export function nextStep({ stopped, pending }: Schedule): ScheduledStep | undefined {
  return stopped === null ? pending[0] : undefined;
}

/** A step at a draft's own share starts it. */
export function kindOf(
  step: Pick<ScheduledStep, "percentage">,
  rollout: Pick<Rollout, "status" | "percentage">,
): "start" | "ramp" {
  return rollout.status === "draft" && step.percentage === rollout.percentage ? "start" : "ramp";
}

/** The grace lets a step that was taken just after ten be followed at ten. */
export function afterNotice(now: number): number {
  return now + DAY_MS - GRACE_MS;
}

/** When a step's days at the share before it are over. */
export function restedAt({ days }: ScheduledStep, shareSince: number | null, timeZone: string): number {
  return shareSince === null ? 0 : localTime(shareSince, timeZone).plus({ days }).toMillis() - GRACE_MS;
}

type Timing = Pick<Schedule, "shareSince" | "notBefore">;

/** A step that cannot keep its earliest time moves by whole days, and so keeps its time on the local clock. */
export function dueAt(step: ScheduledStep, { shareSince, notBefore }: Timing, timeZone: string): number {
  const floor = Math.max(restedAt(step, shareSince, timeZone), notBefore ?? 0);
  const earliest = localTime(step.earliestAt, timeZone);
  let days = Math.max(0, Math.floor((floor - step.earliestAt) / DAY_MS) - 1);
  while (earliest.plus({ days }).toMillis() < floor) days++;
  return earliest.plus({ days }).toMillis();
}

/** The schedule once the share has risen. After a late step the next gets a day's notice, so none come in a burst. */
export function reached(schedule: Schedule, percentage: number, at: number, byHand: boolean): Schedule {
  const passed = schedule.pending.filter((step) => step.percentage <= percentage);
  const pending = schedule.pending.slice(passed.length);
  const moved = { ...schedule, version: schedule.version + 1, shareSince: at };
  const last = passed.at(-1);
  if (!last) return moved;
  const isLate = at > last.earliestAt + GRACE_MS || at >= (pending[0]?.earliestAt ?? 0);
  return {
    ...moved,
    ...UNTOUCHED,
    past: [...schedule.past, ...passed.map((step) => ({ ...step, takenAt: at, byHand }))],
    pending,
    notBefore: isLate ? afterNotice(at) : null,
  };
}

export function stop(schedule: Schedule, why: string): Schedule {
  return { ...schedule, ...UNTOUCHED, version: schedule.version + 1, stopped: why };
}

export type RolloutChange = { kind: StepKind; before: Rollout | null; after: Rollout; at: number };

function whyStopped({ kind, before, after }: RolloutChange): string | null {
  if (hasEnded(after))
    return `The rollout was ${after.status === "concluded" ? "concluded" : "rolled back"}.`;
  if (kind === "discard") return "The draft was discarded.";
  if (kind === "edit") return "The draft was edited after it was scheduled.";
  return after.percentage < (before?.percentage ?? 0) ? "The share was lowered by hand." : null;
}

/** The schedule after a step that was not its own. It never undoes what a person did. */
export function followed(schedule: Schedule, change: RolloutChange): Schedule {
  const stopped = whyStopped(change);
  if (stopped) return stop(schedule, stopped);
  const { kind, after, at } = change;
  return kind === "start" || kind === "ramp" ? reached(schedule, after.percentage, at, true) : schedule;
}

export type TimedStep = ScheduledStep & { dueAt: number };

/** When the pending steps will be taken if nothing holds them from now on. */
export function timeline(schedule: Schedule, clock: Clock): TimedStep[] {
  const step = nextStep(schedule);
  if (!step) return [];
  const planned = dueAt(step, schedule, clock.timeZone);
  const due =
    schedule.hold || clock.now > planned + GRACE_MS
      ? dueAt(step, { ...schedule, notBefore: afterNotice(clock.now) }, clock.timeZone)
      : planned;
  return [{ ...step, dueAt: due }, ...timeline(reached(schedule, step.percentage, due, false), clock)];
}
