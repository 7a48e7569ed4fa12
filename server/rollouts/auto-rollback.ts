import { isLive } from "@/lib/rollouts/rollout";
import type { Context } from "@/server/context";
import { takeOwnStep } from "@/server/rollouts/own-steps";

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
