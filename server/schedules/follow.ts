import { announceEvent } from "@/db/alerts/outbox";
import type { Tx } from "@/db/database";
import { activeSchedules, deleteSchedule, saveSchedule, scheduleOf } from "@/db/schedules/stored-schedules";
import { formatPercent } from "@/lib/rollouts/wording/lifecycle";
import {
  followed,
  nextStep,
  type RolloutChange,
  type Schedule,
  stop,
  timeline,
} from "@/lib/schedules/schedule";
import { nameStep, stepEvent, zonedTime } from "@/lib/schedules/wording";

/** Whoever was told that the next step is coming, or is held, also hears that it is off. */
export async function callOff(tx: Tx, schedule: Schedule, why: string, at: number): Promise<void> {
  const step = nextStep(schedule);
  if (step && (schedule.announcedFor ?? schedule.notBefore ?? schedule.hold) !== null)
    await announceEvent(tx, stepEvent(schedule, step, "cancelled", [why]), at);
}

/** A start that was planned before a roll-back, of that phase or a later one, wants a person's second look. */
async function stopStarts(tx: Tx, { after: { phase }, at }: RolloutChange): Promise<void> {
  const why = `Phase ${phase} was rolled back.`;
  for (const schedule of await activeSchedules(tx)) {
    if (schedule.phase < phase || schedule.shareSince !== null) continue;
    await callOff(tx, schedule, why, at);
    await saveSchedule(tx, stop(schedule, why));
  }
}

/** Keeps a rollout's schedule in line with a step that was not its own, in that step's transaction. */
export async function followStep(tx: Tx, change: RolloutChange): Promise<void> {
  const { kind, after, at } = change;
  if (after.status === "rolled_back" && kind !== "move") await stopStarts(tx, change);
  const schedule = await scheduleOf(tx, after);
  if (!schedule) return;
  if (nextStep(schedule)) {
    const left = followed(schedule, change);
    if (nextStep(left) !== nextStep(schedule)) {
      const why = left.stopped ?? `The share was set to ${formatPercent(after.percentage)} by hand.`;
      await callOff(tx, schedule, why, at);
    }
    await saveSchedule(tx, left);
  }
  // A new draft can get the number of one that is gone.
  if (kind === "discard" || kind === "create") await deleteSchedule(tx, after);
}

/** What a step's preview says of the schedule. */
export async function scheduleNotes(tx: Tx, change: RolloutChange, timeZone: string): Promise<string[]> {
  const schedule = await scheduleOf(tx, change.after);
  if (!schedule || !nextStep(schedule)) return [];
  const left = followed(schedule, change);
  if (left.stopped) return ["This stops the schedule."];
  if (change.kind === "pause") return ["No scheduled step is taken while the rollout is paused."];
  if (left === schedule && change.kind !== "resume") return [];
  const [next] = timeline(left, { now: change.at, timeZone });
  return [
    ...left.past
      .slice(schedule.past.length)
      .map((step) => `This stands for the scheduled ${nameStep(step)}.`),
    ...(next ? [`The scheduled ${nameStep(next)} is then due on ${zonedTime(next.dueAt, timeZone)}.`] : []),
  ];
}
