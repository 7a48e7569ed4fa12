import { beginChange } from "@/db/rollouts/begin-change";
import { SERVER_ACTOR } from "@/lib/access/actors";
import { attemptInForce } from "@/lib/rollouts/attempts";
import type { Step } from "@/lib/rollouts/inputs";
import type { Rollout } from "@/lib/rollouts/rollout";
import type { Context } from "@/server/context";
import { appliedBefore, applyStep, ROLLOUT_STEP } from "@/server/rollouts/apply-step";
import { planStep } from "@/server/rollouts/plan-step";

/** Takes the step that `choose` picks under the lock, if any, and returns how many players it changed. */
export function takeOwnStep(
  context: Context,
  phase: number,
  { reason, key }: { reason: string; key: string },
  choose: (rollout: Rollout) => Step | false,
): Promise<number | null> {
  return context.db.write(
    "take automatic rollout step",
    async (tx) => {
      const attempts = await beginChange(tx);
      const rollout = attemptInForce(attempts, phase);
      const step = rollout && choose(rollout);
      if (!step || (await appliedBefore(tx, key))) return null;
      const alert = step.kind === "roll_back" ? reason : undefined;
      const planned = await planStep(tx, step, { attempts, alert, timeZone: context.settings.timeZone });
      return (await applyStep(tx, { ...step, reason, key }, planned, { actor: SERVER_ACTOR })).players;
    },
    ROLLOUT_STEP,
  );
}
