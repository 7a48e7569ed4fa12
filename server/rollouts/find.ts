import { storedRollouts } from "@/db/rollouts/stored-rollouts";
import { latestAttempts } from "@/lib/rollouts/lifecycle/attempts";
import { resolveRollouts } from "@/lib/rollouts/lifecycle/resolve";
import type { Rollout } from "@/lib/rollouts/rollout";
import type { Context } from "@/server/context";
import { readAssignments } from "@/server/rollouts/history-mirror";

export type Rollouts = { attempts: Rollout[]; history: Awaited<ReturnType<typeof readAssignments>> };

/** Every attempt of every phase, with the history that says who is in them. */
export async function readRollouts(context: Context): Promise<Rollouts> {
  // In this order, the history holds everything that an ended rollout wrote.
  const stored = await context.db.read("list rollouts", storedRollouts);
  const history = await readAssignments(context);
  return { attempts: resolveRollouts(stored, history.seen), history };
}

/** The latest attempt of each phase, by phase. */
export async function listRollouts(context: Context): Promise<Rollout[]> {
  return latestAttempts((await readRollouts(context)).attempts);
}
