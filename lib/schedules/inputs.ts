import { z } from "zod";
import { FieldError } from "@/lib/action-result";
import { MAX_STATEMENT_LENGTH, statementSchema, typedNumber, writtenText } from "@/lib/input-fields";
import { percent } from "@/lib/rollouts/lifecycle/inputs";
import { gateOf, shareSince } from "@/lib/rollouts/lifecycle/steps";
import type { RolloutReport } from "@/lib/rollouts/report";
import { hasEnded, RAMP_STEPS, type Rollout } from "@/lib/rollouts/rollout";
import { formatPercent } from "@/lib/rollouts/wording/lifecycle";
import { afterNotice, dueAt, kindOf, type ScheduledStep } from "@/lib/schedules/schedule";
import { MAX_STEPS } from "@/lib/schedules/wording";
import { type Clock, localTime, parseMoment } from "@/lib/time/period";
import { DAY_MS } from "@/lib/time/units";

const MAX_DAYS = 365;
const WALL_CLOCK = "yyyy-MM-dd'T'HH:mm";

const typedStep = z.object({
  percentage: percent,
  earliestAt: z.iso.datetime({ local: true, error: "needs a day and a time" }),
  days: typedNumber({ min: 0, max: MAX_DAYS, whole: true }),
  players: typedNumber({ min: 0, max: 10_000_000, whole: true }),
  guardrails: z.enum(["none_failing", "all_passing", "ignored"]),
  noCriticalAlert: z.boolean(),
  signedGate: z.boolean(),
  approval: z.enum(["editor", "admin"]).nullable(),
});

/** `basedOn` and `version` are those of the rollout and the schedule that the person was looking at. */
const target = z.object({ phase: z.int32(), basedOn: z.int32(), version: z.int32() });
const signature = { reason: statementSchema, key: z.uuid() };

export const scheduleSchema = target.extend({
  steps: z.array(typedStep).min(1, "needs a step").max(MAX_STEPS, `has at most ${MAX_STEPS} steps`),
});

export const confirmedScheduleSchema = scheduleSchema.extend({
  ...signature,
  gateReason: writtenText(MAX_STATEMENT_LENGTH).optional(),
  /** The gates that the preview showed as failed. */
  failedGates: z.array(z.int32()).max(2),
});

/** An approval or a cancellation. */
export const scheduleDecisionSchema = target.extend(signature);

export type TypedStep = z.input<typeof typedStep>;
export type ScheduleTarget = z.output<typeof target>;
export type ScheduleInput = z.input<typeof scheduleSchema>;
export type ProposedSchedule = z.output<typeof scheduleSchema>;
export type ConfirmedScheduleInput = z.input<typeof confirmedScheduleSchema>;
export type ConfirmedSchedule = z.output<typeof confirmedScheduleSchema>;
export type ScheduleDecision = z.output<typeof scheduleDecisionSchema>;

/** The field at fault, and what is wrong with it. */
function problemOf(
  step: ScheduledStep,
  previous: ScheduledStep | undefined,
  rollout: Rollout,
  now: number,
): [keyof ScheduledStep, string] | null {
  const kind = previous ? "ramp" : kindOf(step, rollout);
  const share = (previous ?? rollout).percentage;
  if (kind === "ramp" && step.percentage <= share)
    return ["percentage", `must be above ${formatPercent(share)}, the share before it`];
  if (step.earliestAt <= (previous?.earliestAt ?? now))
    return ["earliestAt", previous ? "must come after the step before it" : "has passed"];
  if (step.earliestAt > now + MAX_DAYS * DAY_MS) return ["earliestAt", "must be within a year"];
  if (step.signedGate && gateOf(kind, rollout.phase) === null)
    return ["signedGate", `no gate stands before this step of phase ${rollout.phase}`];
  if (kind === "ramp") return null;
  if (step.days > 0) return ["days", "must be 0, since this step starts the rollout"];
  if (step.players > 0) return ["players", "must be 0, since this step starts the rollout"];
  return step.guardrails === "all_passing" ? ["guardrails", "none can pass before the start"] : null;
}

/** Reads the times in the reporting zone, and refuses steps that could never be taken. */
export function stepsOf({ steps }: ProposedSchedule, rollout: Rollout, clock: Clock): ScheduledStep[] {
  const read = steps.map((step) => ({
    ...step,
    earliestAt: parseMoment(step.earliestAt, clock.timeZone).toMillis(),
  }));
  for (const [index, step] of read.entries()) {
    const problem = problemOf(step, read[index - 1], rollout, clock.now);
    if (problem) throw new FieldError(`steps.${index}.${problem[0]}`, problem[1]);
  }
  return read;
}

function asTyped(step: ScheduledStep, timeZone: string): TypedStep {
  const { guardrails, noCriticalAlert, signedGate, approval } = step;
  return {
    ...{ guardrails, noCriticalAlert, signedGate, approval },
    percentage: String(step.percentage),
    earliestAt: localTime(step.earliestAt, timeZone).toFormat(WALL_CLOCK),
    days: String(step.days),
    players: String(step.players),
  };
}

/** The usual ramp from where a rollout stands: a week apart, at ten in the morning. */
export function usualSteps(
  rollout: Pick<Rollout, "status" | "percentage">,
  shareSince: number | null,
  clock: Clock,
): ScheduledStep[] {
  const { now, timeZone } = clock;
  const higher = RAMP_STEPS.filter((share) => share > rollout.percentage);
  const shares = rollout.status === "draft" ? [rollout.percentage, ...higher] : higher;
  const steps = shares.map(
    (percentage): ScheduledStep => ({
      percentage,
      earliestAt: localTime(now, timeZone).startOf("day").set({ hour: 10 }).toMillis(),
      days: kindOf({ percentage }, rollout) === "start" ? 0 : 7,
      players: 0,
      guardrails: "none_failing",
      noCriticalAlert: true,
      signedGate: false,
      approval: null,
    }),
  );
  if (!steps[0]) return [];
  const first = localTime(dueAt(steps[0], { shareSince, notBefore: afterNotice(now) }, timeZone), timeZone);
  return steps.map((step, weeks) => ({ ...step, earliestAt: first.plus({ weeks }).toMillis() }));
}

/** What the form opens with: the steps still to come, or else the usual ones. None where no step is possible. */
export function stepsToOffer({ rollout, schedule, steps }: RolloutReport, clock: Clock): TypedStep[] {
  if (hasEnded(rollout)) return [];
  const toCome = schedule?.stopped
    ? schedule.pending.filter(
        (step) => step.percentage > rollout.percentage || kindOf(step, rollout) === "start",
      )
    : (schedule?.timeline ?? []).map((step) => ({ ...step, earliestAt: step.dueAt }));
  const offered = toCome.length > 0 ? toCome : usualSteps(rollout, shareSince(rollout, steps), clock);
  return offered.map((step) => asTyped(step, clock.timeZone));
}
