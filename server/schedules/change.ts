import { auditEntryByKey } from "@/db/audit";
import type { Tx } from "@/db/database";
import { beginChange } from "@/db/rollouts/begin-change";
import { recordStep, takenSteps } from "@/db/rollouts/taken-steps";
import { saveSchedule, scheduleOf } from "@/db/schedules/stored-schedules";
import { FieldError } from "@/lib/action-result";
import { staleForm, UserError } from "@/lib/errors";
import { asList } from "@/lib/phrases";
import { type Actor, hasRole } from "@/lib/roles";
import { type GateStanding, settingsOf, shareSince } from "@/lib/rollouts/lifecycle/steps";
import { hasEnded, type Rollout } from "@/lib/rollouts/rollout";
import { formatPercent } from "@/lib/rollouts/wording/lifecycle";
import {
  type ConfirmedSchedule,
  type ProposedSchedule,
  type ScheduleDecision,
  type ScheduleTarget,
  stepsOf,
} from "@/lib/schedules/inputs";
import type { SchedulePreview } from "@/lib/schedules/report";
import { kindOf, nextStep, type Schedule, stop, timeline, UNTOUCHED } from "@/lib/schedules/schedule";
import { nameStep } from "@/lib/schedules/wording";
import { type Context, clockOf } from "@/server/context";
import { ROLLOUT_STEP } from "@/server/rollouts/apply-step";
import { listRollouts, readRollouts } from "@/server/rollouts/find";
import { gateAhead } from "@/server/rollouts/steps";
import { callOff } from "@/server/schedules/follow";
import { forecastFor } from "@/server/schedules/forecast";

type Current = { rollout: Rollout; schedule: Schedule | undefined };

async function currentFor(tx: Tx, attempts: Rollout[], target: ScheduleTarget): Promise<Current> {
  const { phase } = target;
  const rollout = attempts.findLast((attempt) => attempt.phase === phase);
  if (!rollout) throw new UserError(`Phase ${phase} has no rollout.`, 404);
  const schedule = await scheduleOf(tx, rollout);
  if (rollout.version !== target.basedOn || (schedule?.version ?? 0) !== target.version) {
    const [last] = await takenSteps(tx, { phase });
    throw staleForm(
      `Phase ${phase} changed while you were working${last ? `: ${last.summary}, by ${last.actor}` : ""}`,
    );
  }
  if (hasEnded(rollout)) throw new UserError(`Phase ${phase} has ended, so it takes no more steps.`, 409);
  return { rollout, schedule };
}

/** Saves and audits a person's change, once for each key. */
function changeSchedule(
  context: Context,
  actor: Actor,
  { reason, key, ...target }: ScheduleDecision,
  change: (tx: Tx, current: Current) => Promise<{ schedule: Schedule; summary: string }>,
): Promise<undefined> {
  return context.db.write(
    "change schedule",
    async (tx): Promise<undefined> => {
      const attempts = await beginChange(tx);
      if (await auditEntryByKey(tx, key)) return;
      const current = await currentFor(tx, attempts, target);
      const { schedule, summary } = await change(tx, current);
      await saveSchedule(tx, { ...schedule, version: target.version + 1 });
      const settings = settingsOf(current.rollout);
      await recordStep(tx, {
        ...{ phase: target.phase, kind: "schedule", at: context.now(), actor: actor.name, reason, key },
        before: { ...settings, schedule: current.schedule },
        after: { ...settings, schedule, summary, players: 0 },
      });
    },
    ROLLOUT_STEP,
  );
}

async function propose(
  tx: Tx,
  context: Context,
  proposed: ProposedSchedule,
  { rollout, schedule }: Current,
): Promise<Schedule> {
  const { phase, attempt } = rollout;
  return {
    ...{ phase, attempt, version: proposed.version, ...UNTOUCHED },
    past: schedule?.past ?? [],
    pending: stepsOf(proposed, rollout, clockOf(context)),
    shareSince: shareSince(rollout, await takenSteps(tx, { phase })),
    ...{ setBy: "", setAt: context.now(), reason: "", waiver: null, stopped: null },
  };
}

/** The gates that have not passed, of those that some step would go past unsigned. */
async function gatesAhead(context: Context, { phase, steps }: ProposedSchedule): Promise<GateStanding[]> {
  const rollout = (await listRollouts(context)).find((latest) => latest.phase === phase);
  if (!rollout) return [];
  const kinds = new Set(steps.filter((step) => !step.signedGate).map((step) => kindOf(step, rollout)));
  const standings = await Promise.all([...kinds].map((kind) => gateAhead(context, { kind, phase })));
  return standings.filter((standing) => standing !== null);
}

export async function previewSchedule(
  context: Context,
  proposed: ProposedSchedule,
): Promise<SchedulePreview> {
  const { attempts } = await readRollouts(context);
  const { rollout, schedule } = await context.db.read("preview schedule", async (tx) => {
    const current = await currentFor(tx, attempts, proposed);
    return { ...current, schedule: await propose(tx, context, proposed, current) };
  });
  const steps = timeline(schedule, clockOf(context));
  return {
    timeline: steps,
    gates: await gatesAhead(context, proposed),
    forecast: await forecastFor(context, rollout, steps),
  };
}

/** Replaces the pending steps, and with them any hold and approval. */
export async function setSchedule(
  context: Context,
  actor: Actor,
  confirmed: ConfirmedSchedule,
): Promise<undefined> {
  const { reason, gateReason, failedGates } = confirmed;
  const gates = await gatesAhead(context, confirmed);
  return changeSchedule(context, actor, confirmed, async (tx, current) => {
    const schedule = await propose(tx, context, confirmed, current);
    if (gates[0] && !gateReason)
      throw new FieldError(
        "gateReason",
        `gate ${gates[0].gate} has not passed: say why the steps may go ahead`,
      );
    const failed = gates.flatMap(({ gate, verdict }) =>
      verdict === "fail" && failedGates.includes(gate) ? gate : [],
    );
    const waiver = gates[0] && gateReason ? { reason: gateReason, failed } : null;
    if (current.schedule) await callOff(tx, current.schedule, "A new schedule replaces it.", context.now());
    return {
      schedule: { ...schedule, setBy: actor.name, reason, waiver },
      summary: `Scheduled ${asList(schedule.pending.map(({ percentage }) => formatPercent(percentage)))}`,
    };
  });
}

export function approveStep(context: Context, actor: Actor, decision: ScheduleDecision): Promise<undefined> {
  return changeSchedule(context, actor, decision, async (_tx, { schedule }) => {
    const step = schedule && nextStep(schedule);
    if (!step?.approval || !schedule || schedule.approvedBy)
      throw new UserError("No step is waiting for approval.", 409);
    if (!hasRole(actor, step.approval))
      throw new UserError(`This step needs the approval of an ${step.approval}.`, 403);
    return { schedule: { ...schedule, approvedBy: actor.name }, summary: `Approved the ${nameStep(step)}` };
  });
}

export function cancelSchedule(
  context: Context,
  actor: Actor,
  decision: ScheduleDecision,
): Promise<undefined> {
  return changeSchedule(context, actor, decision, async (tx, { schedule }) => {
    if (!schedule || !nextStep(schedule)) throw new UserError("No step is scheduled.", 409);
    await callOff(tx, schedule, "The schedule was cancelled.", context.now());
    return {
      schedule: stop(schedule, "It was cancelled."),
      summary: "Cancelled the schedule",
    };
  });
}
