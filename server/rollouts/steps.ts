import { sum } from "d3-array";
import { beginChange } from "@/db/rollouts/begin-change";
import { FieldError } from "@/lib/action-result";
import { rollbackCause, rollsBack } from "@/lib/alerts/rollbacks";
import { UserError } from "@/lib/errors";
import type { Actor } from "@/lib/roles";
import type { ConfirmedStep, Step } from "@/lib/rollouts/lifecycle/inputs";
import { type Applied, type GateStanding, gateOf, type Preview } from "@/lib/rollouts/lifecycle/steps";
import { hasEnded } from "@/lib/rollouts/rollout";
import { summariseStep } from "@/lib/rollouts/wording/lifecycle";
import { readConditions } from "@/server/alerts/read-conditions";
import { firingAlerts } from "@/server/alerts/report";
import type { Context } from "@/server/context";
import { gateReport } from "@/server/gates/report";
import { appliedBefore, applyStep, type Follow, ROLLOUT_STEP } from "@/server/rollouts/apply-step";
import { listRollouts } from "@/server/rollouts/find";
import { type PlannedStep, planStep } from "@/server/rollouts/plan-step";
import { scheduleNotes } from "@/server/schedules/follow";
import { listEligible } from "@/server/segments/eligible";

/** The gate that a step goes past, unless it has passed. */
export async function gateAhead(
  context: Context,
  { kind, phase }: Pick<Step, "kind" | "phase">,
): Promise<GateStanding | null> {
  const gate = gateOf(kind, phase);
  if (gate === null) return null;
  const { verdict, answer } = await gateReport(context, gate, {});
  return verdict === "pass" ? null : { gate, verdict, answer };
}

/**
 * The critical alert that automatic roll-back would act on once this step arms it. The conditions are read afresh,
 * since the next check may be moments away, and an alert that has yet to recover counts.
 */
async function alertAhead(context: Context, step: Step): Promise<string | undefined> {
  const arms =
    step.kind === "start"
      ? (await listRollouts(context)).some(({ phase, autoRollback }) => phase === step.phase && autoRollback)
      : step.kind === "safeguard" && step.autoRollback;
  if (!arms) return undefined;
  const open = new Set((await firingAlerts(context)).map(({ condition }) => condition));
  const cause = (await readConditions(context)).find(
    (reading) =>
      rollsBack(reading, step.phase) &&
      (reading.state === "firing" || (reading.state !== "clear" && open.has(reading.condition))),
  );
  return cause && rollbackCause(cause);
}

/** A step that stops a rollout must not wait for the copy. */
async function prepareEnrolment(context: Context, { kind }: Step): Promise<void> {
  if (kind === "roll_back" || kind === "pause") return;
  await listEligible(
    context,
    (await listRollouts(context)).filter((rollout) => !hasEnded(rollout)),
  );
}

function widens({ before, after }: PlannedStep): boolean {
  return before?.status === "draft" || after.percentage > (before?.percentage ?? 0);
}

/** What a step would do now. It writes nothing but the game's own changes, which belong in the history anyway. */
export async function previewStep(context: Context, step: Step): Promise<Preview> {
  await prepareEnrolment(context, step);
  const [gate, alert] = [await gateAhead(context, step), await alertAhead(context, step)];
  const { timeZone } = context.settings;
  const { planned, scheduled } = await context.db.write(
    "preview rollout step",
    async (tx) => {
      const planned = await planStep(tx, step, { attempts: await beginChange(tx), alert, timeZone });
      return { planned, scheduled: await scheduleNotes(tx, { ...planned, kind: step.kind }, timeZone) };
    },
    ROLLOUT_STEP,
  );
  const { cohorts, handOvers, notes, warnings } = planned.effect;
  const players = sum(cohorts, (cohort) => cohort.players);
  return {
    summary: summariseStep(step, planned.after),
    players,
    cohorts,
    handOvers,
    notes: [...notes, ...scheduled],
    warnings,
    basis: planned.basis,
    gate: widens(planned) ? gate : null,
  };
}

/** Takes a step in one transaction. The same key again returns what the first time did. */
export async function takeStep(
  context: Context,
  actor: Pick<Actor, "name">,
  step: ConfirmedStep,
  follow?: Follow,
): Promise<Applied> {
  await prepareEnrolment(context, step);
  const [ahead, alert] = [await gateAhead(context, step), await alertAhead(context, step)];
  return context.db.write(
    "take rollout step",
    async (tx) => {
      const attempts = await beginChange(tx);
      const earlier = await appliedBefore(tx, step.key);
      if (earlier) return earlier;

      const planned = await planStep(tx, step, { attempts, alert, timeZone: context.settings.timeZone });
      if (step.basis !== undefined && step.basis !== planned.basis)
        throw new UserError(
          "Nothing was done, because another rollout or an alert has changed what this step does. Preview it again.",
          409,
        );
      const gate = ahead && widens(planned) ? { ...ahead, reason: step.gateReason ?? "" } : undefined;
      if (gate?.reason === "")
        throw new FieldError("gateReason", `gate ${gate.gate} has not passed: say why you are going ahead`);
      return applyStep(tx, step, planned, { actor: actor.name, gate, follow });
    },
    ROLLOUT_STEP,
  );
}
