import { isDeepStrictEqual } from "node:util";
import { announceEvent } from "@/db/alerts/outbox";
import type { Tx } from "@/db/database";
import { beginChange } from "@/db/rollouts/begin-change";
import { recordStep } from "@/db/rollouts/taken-steps";
import { activeSchedules, saveSchedule, scheduleOf } from "@/db/schedules/stored-schedules";
import { SERVER_ACTOR } from "@/lib/access/actors";
import { isUserError, UserError } from "@/lib/errors";
import { plural } from "@/lib/format";
import { isSameAttempt } from "@/lib/rollouts/lifecycle/attempts";
import type { Step } from "@/lib/rollouts/lifecycle/inputs";
import { settingsOf } from "@/lib/rollouts/lifecycle/steps";
import type { Rollout } from "@/lib/rollouts/rollout";
import { checksOf, type Facts, gateReasonFor, obstaclesOf } from "@/lib/schedules/conditions";
import {
  afterNotice,
  dueAt,
  GRACE_MS,
  kindOf,
  nextStep,
  reached,
  type Schedule,
  type ScheduledStep,
  timeline,
} from "@/lib/schedules/schedule";
import { nameStep, stepEvent, zonedTime } from "@/lib/schedules/wording";
import { DAY_MS, MINUTE_MS } from "@/lib/time/units";
import { readConditions } from "@/server/alerts/read-conditions";
import { type Context, clockOf, shared } from "@/server/context";
import type { Job } from "@/server/jobs/job";
import { type Follow, ROLLOUT_STEP } from "@/server/rollouts/apply-step";
import { readRollouts } from "@/server/rollouts/find";
import { previewStep, takeStep } from "@/server/rollouts/steps";
import { readFacts } from "@/server/schedules/facts";

const RECHECK_HELD_MS = MINUTE_MS;
const MISSED = "Its time passed while Shadowboard was down or catching up.";
const AFTER_HOLD = "Once nothing holds it, it gets a new time, with a day’s notice.";

/** A schedule's next step, with the schedule and the rollout as they were read. */
type Turn = { context: Context; schedule: Schedule; step: ScheduledStep; rollout: Rollout };

async function isUnchanged(tx: Tx, schedule: Schedule): Promise<boolean> {
  return isDeepStrictEqual(await scheduleOf(tx, schedule), schedule);
}

/** Does nothing if a person or another instance got in since the turn was read. */
function writeIfUnchanged(
  { context, schedule, rollout }: Turn,
  write: (tx: Tx) => Promise<void>,
): Promise<void> {
  return context.db.write(
    "advance schedule",
    async (tx) => {
      const current = (await beginChange(tx)).find((attempt) => isSameAttempt(attempt, rollout));
      if (current?.version === rollout.version && (await isUnchanged(tx, schedule))) await write(tx);
    },
    ROLLOUT_STEP,
  );
}

function record(tx: Tx, { context, rollout }: Turn, summary: string, reason: string): Promise<void> {
  return recordStep(tx, {
    ...{ phase: rollout.phase, kind: "schedule", at: context.now(), actor: SERVER_ACTOR, reason },
    before: null,
    after: { ...settingsOf(rollout), summary, players: 0 },
  });
}

function announce(turn: Turn, due: number, obstacles: string[]): Promise<void> {
  const { context, schedule, step } = turn;
  const sentences = [
    `It is due on ${zonedTime(due, context.settings.timeZone)}.`,
    ...(obstacles.length > 0 ? ["As things stand it will be held.", ...obstacles] : []),
  ];
  return writeIfUnchanged(turn, async (tx) => {
    await saveSchedule(tx, { ...schedule, announcedFor: due });
    await announceEvent(tx, stepEvent(schedule, step, "coming", sentences), context.now());
  });
}

function hold(turn: Turn, reasons: string[]): Promise<void> {
  const { context, schedule, step } = turn;
  const at = context.now();
  return writeIfUnchanged(turn, async (tx) => {
    await saveSchedule(tx, { ...schedule, hold: { at, reasons } });
    await record(tx, turn, `Held the ${nameStep(step)}`, reasons.join(" "));
    await announceEvent(tx, stepEvent(schedule, step, "held", [...reasons, AFTER_HOLD]), at);
  });
}

function release(turn: Turn): Promise<void> {
  const { context, schedule, step } = turn;
  const { now, timeZone } = clockOf(context);
  const released = { ...schedule, hold: null, notBefore: afterNotice(now) };
  const due = dueAt(step, released, timeZone);
  const sentence = `Nothing holds it any more, so it is due on ${zonedTime(due, timeZone)}.`;
  return writeIfUnchanged(turn, async (tx) => {
    await saveSchedule(tx, { ...released, announcedFor: now >= due - DAY_MS ? due : null });
    await record(tx, turn, `Gave the ${nameStep(step)} a new time`, sentence);
    await announceEvent(tx, stepEvent(schedule, step, "released", [sentence]), now);
  });
}

/** As a person would: a preview, then the step that it showed. What would refuse a person holds it. */
async function take(turn: Turn, facts: Facts): Promise<void> {
  const { context, schedule, step, rollout } = turn;
  const target = { phase: rollout.phase, basedOn: rollout.version };
  const move: Step =
    kindOf(step, rollout) === "start"
      ? { kind: "start", ...target }
      : { kind: "ramp", ...target, percentage: step.percentage };
  const follow: Follow = async (tx, _change, { players }) => {
    if (!(await isUnchanged(tx, schedule))) throw new UserError("The schedule has changed.", 409);
    const clock = clockOf(context);
    const left = reached(schedule, step.percentage, clock.now, false);
    const [next] = timeline(left, clock);
    const sentences = [
      `It enrolled ${plural(players, "player")}.`,
      next ? `The ${nameStep(next)} is due on ${zonedTime(next.dueAt, clock.timeZone)}.` : "It was the last.",
    ];
    await saveSchedule(tx, left);
    await announceEvent(tx, stepEvent(schedule, step, "taken", sentences), clock.now);
  };
  const approval = schedule.approvedBy ? ` and approved by ${schedule.approvedBy}` : "";
  try {
    const confirmed = {
      ...move,
      basis: (await previewStep(context, move)).basis,
      reason: `Scheduled by ${schedule.setBy}${approval}: ${schedule.reason}`,
      gateReason: gateReasonFor(schedule, facts),
      key: `schedule:${rollout.salt}:${schedule.version}`,
    };
    await takeStep(context, { name: SERVER_ACTOR }, confirmed, follow);
  } catch (error) {
    if (!isUserError(error) || error.status === 503) throw error;
    await hold(turn, [error.message]);
  }
}

/** Whether there is anything to look at. Most of the time there is not, and nothing more is read. */
function needsLook(context: Context, schedule: Schedule, due: number): boolean {
  const now = context.now();
  if (!schedule.hold) return now >= (schedule.announcedFor === due ? due : due - DAY_MS);
  const looks = shared(context, "held steps", () => new Map<number, { at: number; version: number }>());
  const last = looks.get(schedule.phase);
  if (last?.version === schedule.version && Math.abs(now - last.at) < RECHECK_HELD_MS) return false;
  looks.set(schedule.phase, { at: now, version: schedule.version });
  return true;
}

async function advance(context: Context, schedule: Schedule): Promise<void> {
  const step = nextStep(schedule);
  if (!step) return;
  const due = dueAt(step, schedule, context.settings.timeZone);
  if (!needsLook(context, schedule, due)) return;
  const rollout = (await readRollouts(context)).attempts.find((attempt) => isSameAttempt(attempt, schedule));
  if (!rollout) return;

  const turn = { context, schedule, step, rollout };
  const isDue = !schedule.hold && context.now() >= due;
  const facts = await readFacts(context, rollout, step, isDue ? await readConditions(context) : undefined);
  const obstacles = obstaclesOf(checksOf(schedule, step, facts));
  if (schedule.hold) return obstacles.length === 0 ? release(turn) : undefined;
  if (isDue && context.now() > due + GRACE_MS) return hold(turn, [MISSED, ...obstacles]);
  // Just after a start, the sync has yet to catch up.
  if (facts.unreliable) return;
  if (!isDue) return announce(turn, due, obstacles);
  return obstacles.length > 0 ? hold(turn, obstacles) : take(turn, facts);
}

/** One schedule's failure holds up no other. */
export async function runSchedules(context: Context): Promise<void> {
  const failures: unknown[] = [];
  for (const schedule of await context.db.read("active schedules", activeSchedules))
    await advance(context, schedule).catch((error) => failures.push(error));
  if (failures.length > 0) throw failures[0];
}

export const schedulesJob: Job = { name: "schedules", restMs: 10_000, run: runSchedules };
