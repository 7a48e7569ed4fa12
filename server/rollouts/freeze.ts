import { LONG_WORK } from "@/db/database";
import { freezeResults, readyToFreeze } from "@/db/rollouts/frozen-results";
import { raiseRevision } from "@/db/summaries/sync-state";
import type { Context } from "@/server/context";
import { currentCopy } from "@/server/copy/current";
import { measure, readSources } from "@/server/rollouts/results";

/** Stores the results of every ended rollout whose summaries have caught up with its end. */
export async function freezeEndedRollouts(context: Context): Promise<void> {
  const ready = await context.db.read("find ended rollouts", (tx) => readyToFreeze(tx));
  if (ready.length === 0) return;
  const { attempts, status, limits } = await readSources(context);
  if (status.backfill) return;
  const copy = await currentCopy(context);
  for (const rollout of attempts) {
    if (!ready.some(({ phase, attempt }) => phase === rollout.phase && attempt === rollout.attempt)) continue;
    const measured = await measure({ context, copy, status }, rollout, limits);
    await context.db.write(
      "freeze results",
      async (tx) => {
        await freezeResults(tx, rollout, measured);
        await raiseRevision(tx);
      },
      LONG_WORK,
    );
  }
}
