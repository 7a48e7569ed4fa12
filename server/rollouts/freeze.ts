import { LONG_WORK } from "@/db/database";
import { freezeResults, readyToFreeze } from "@/db/rollouts/frozen-results";
import { discardKeptActivity } from "@/db/rollouts/kept-activity";
import { raiseRevision } from "@/db/summaries/sync-state";
import type { Context } from "@/server/context";
import { currentCopy } from "@/server/copy/current";
import { DETAILS, measure, readSources } from "@/server/rollouts/results";

/** Stores the results of every ended rollout whose summaries have caught up with its end. */
export async function freezeEndedRollouts(context: Context): Promise<void> {
  const ready = await context.db.read("find ended rollouts", (tx) => readyToFreeze(tx));
  if (ready.length === 0) return;
  const setting = await readSources(context);
  const { attempts, status } = setting;
  if (status.backfill) return;
  const sources = { context, status, copy: await currentCopy(context) };
  for (const rollout of attempts) {
    if (!ready.some(({ phase, attempt }) => phase === rollout.phase && attempt === rollout.attempt)) continue;
    const measured = await measure(sources, rollout, setting);
    const frozen = {
      ...measured,
      // They outlive any erasure, so they name no player.
      cap: { ...measured.cap, accounts: [] },
      scoring: await DETAILS.scoring(sources, rollout, setting, measured),
      trends: await DETAILS.trends(sources, rollout, setting, measured),
    };
    await context.db.write(
      "freeze results",
      async (tx) => {
        await discardKeptActivity(tx, rollout);
        await freezeResults(tx, rollout, frozen);
        await raiseRevision(tx);
      },
      LONG_WORK,
    );
  }
}
