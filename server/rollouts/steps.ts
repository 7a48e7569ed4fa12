import { sum } from "d3-array";
import { beginChange } from "@/db/rollouts/begin-change";
import { FieldError } from "@/lib/action-result";
import { isGate } from "@/lib/gates/gates";
import type { Actor } from "@/lib/roles";
import type { ConfirmedStep, Step } from "@/lib/rollouts/inputs";
import type { Applied, GateStanding, Preview } from "@/lib/rollouts/steps";
import { summariseStep } from "@/lib/rollouts/wording";
import type { Context } from "@/server/context";
import { gateReport } from "@/server/gates/report";
import { appliedBefore, applyStep, ROLLOUT_STEP } from "@/server/rollouts/apply-step";
import { type PlannedStep, planStep } from "@/server/rollouts/plan-step";

/** Starting a phase goes past the gate before it, and ramping past its own. */
async function gateAhead(context: Context, { kind, phase }: Step): Promise<GateStanding | null> {
  const gate = kind === "start" ? phase - 1 : phase;
  if ((kind !== "start" && kind !== "ramp") || !isGate(gate)) return null;
  const { verdict, answer } = await gateReport(context, gate, {});
  return verdict === "pass" ? null : { gate, verdict, answer };
}

function widens({ before, after }: PlannedStep): boolean {
  return before?.status === "draft" || after.percentage > (before?.percentage ?? 0);
}

/** What a step would do now. It writes nothing but the game's own changes, which belong in the history anyway. */
export async function previewStep(context: Context, step: Step): Promise<Preview> {
  const gate = await gateAhead(context, step);
  const planned = await context.db.write(
    "preview rollout step",
    async (tx) => planStep(tx, step, await beginChange(tx), context.settings.timeZone),
    ROLLOUT_STEP,
  );
  const { cohorts, notes } = planned.effect;
  const players = sum(cohorts, (cohort) => cohort.players);
  return {
    summary: summariseStep(step, planned.after),
    players,
    cohorts,
    notes,
    gate: widens(planned) ? gate : null,
  };
}

/** Takes a step in one transaction. The same key again returns what the first time did. */
export async function takeStep(context: Context, actor: Actor, step: ConfirmedStep): Promise<Applied> {
  const ahead = await gateAhead(context, step);
  return context.db.write(
    "take rollout step",
    async (tx) => {
      const rollouts = await beginChange(tx);
      const earlier = await appliedBefore(tx, step.key);
      if (earlier) return earlier;

      const planned = await planStep(tx, step, rollouts, context.settings.timeZone);
      const gate = ahead && widens(planned) ? { ...ahead, reason: step.gateReason ?? "" } : undefined;
      if (gate?.reason === "")
        throw new FieldError("gateReason", `gate ${gate.gate} has not passed: say why you are going ahead`);
      return applyStep(tx, step, planned, { actor: actor.name, gate });
    },
    ROLLOUT_STEP,
  );
}
