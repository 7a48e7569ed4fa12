import { beginChange } from "@/db/rollouts/begin-change";
import { isVacated } from "@/db/rollouts/present-assignments";
import { SERVER_ACTOR } from "@/lib/access/actors";
import { attemptInForce } from "@/lib/rollouts/lifecycle/attempts";
import type { Step } from "@/lib/rollouts/lifecycle/inputs";
import { isLive, type Rollout } from "@/lib/rollouts/rollout";
import type { Context } from "@/server/context";
import { readVanished } from "@/server/erasure/follow-deletions";
import { appliedBefore, applyStep, ROLLOUT_STEP } from "@/server/rollouts/apply-step";
import { readRollouts } from "@/server/rollouts/find";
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

/** Rolls a live rollout back if it has opted in, once for each key. Returns the players moved, or null for no step. */
export function rollBackAutomatically(
  context: Context,
  phase: number,
  cause: { reason: string; key: string },
): Promise<number | null> {
  return takeOwnStep(
    context,
    phase,
    cause,
    (rollout) =>
      isLive(rollout) && rollout.autoRollback && { kind: "roll_back", phase, basedOn: rollout.version },
  );
}

function isRunByGame(rollout: Rollout): boolean {
  return isLive(rollout) && rollout.percentage === 0;
}

/** A phase that the game has moved everyone out of is over. Concluding it keeps its results beyond the log. */
export async function concludeVacatedPhases(context: Context): Promise<void> {
  // Its last players may only be hidden.
  if ((await readVanished(context)).held) return;
  const { attempts } = await readRollouts(context);
  for (const { phase } of attempts.slice(0, -1).filter(isRunByGame)) {
    if (!(await context.db.read("vacated phase", (tx) => isVacated(tx, phase)))) continue;
    await takeOwnStep(
      context,
      phase,
      { reason: "The game moved every player on to another phase.", key: `vacated:${phase}` },
      (rollout) =>
        isRunByGame(rollout) && { kind: "conclude", phase, basedOn: rollout.version, cohort: null },
    );
  }
}
