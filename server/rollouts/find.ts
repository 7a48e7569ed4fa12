import { historyMark, seenCohorts } from "@/db/rollouts/seen-cohorts";
import { storedRollouts } from "@/db/rollouts/stored-rollouts";
import { latestAttempts } from "@/lib/rollouts/lifecycle/attempts";
import { resolveRollouts, type SeenCohort } from "@/lib/rollouts/lifecycle/resolve";
import type { Rollout } from "@/lib/rollouts/rollout";
import { type Context, shared } from "@/server/context";

/** `lastEntry` is the id of the assignment history's newest entry. */
export type Rollouts = { attempts: Rollout[]; lastEntry: number };

/** Every attempt of every phase. Finding the game's own reads the whole history, so that waits until it changes. */
export function readRollouts(context: Context): Promise<Rollouts> {
  const kept = shared(context, "seen cohorts", () => ({ mark: "", seen: [] as SeenCohort[] }));
  return context.db.read(
    "list rollouts",
    async (tx) => {
      const { lastEntry, visibility } = await historyMark(tx);
      const mark = `${lastEntry} ${visibility}`;
      const seen = kept.mark === mark ? kept.seen : await seenCohorts(tx);
      Object.assign(kept, { mark, seen });
      return { attempts: resolveRollouts(await storedRollouts(tx), seen), lastEntry };
    },
    { snapshot: true },
  );
}

/** The latest attempt of each phase, by phase. */
export async function listRollouts(context: Context): Promise<Rollout[]> {
  return latestAttempts((await readRollouts(context)).attempts);
}
