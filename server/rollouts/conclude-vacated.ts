import { isLive, type Rollout } from "@/lib/rollouts/rollout";
import { isVacated } from "@/lib/rollouts/vacated";
import type { Context } from "@/server/context";
import { readRollouts } from "@/server/rollouts/find";
import { takeOwnStep } from "@/server/rollouts/own-steps";

function isRunByGame(rollout: Rollout): boolean {
  return isLive(rollout) && rollout.percentage === 0;
}

/** A phase that the game has moved everyone out of is over. Concluding it keeps its results beyond the log. */
export async function concludeVacatedPhases(context: Context): Promise<void> {
  const { attempts, history } = await readRollouts(context);
  for (const { phase } of attempts.slice(0, -1).filter(isRunByGame)) {
    if (!isVacated(history.entries, phase)) continue;
    await takeOwnStep(
      context,
      phase,
      { reason: "The game moved every player on to another phase.", key: `vacated:${phase}` },
      (rollout) =>
        isRunByGame(rollout) && { kind: "conclude", phase, basedOn: rollout.version, cohort: null },
    );
  }
}
