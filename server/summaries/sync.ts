import { recordGameChanges } from "@/db/assignments/record-game-changes";
import { LONG_WORK } from "@/db/database";
import { discardSlices, updateSyncState } from "@/db/summaries/sync-state";
import type { Context } from "@/server/context";
import { currentCopy } from "@/server/copy/current";
import { eraseVanished, followDeletions } from "@/server/erasure/follow-deletions";
import { discardStateSummaries, syncStateSummaries } from "@/server/population/sync-states";
import type { Progress } from "@/server/progress";
import { buildNextSlice } from "@/server/summaries/build-slice";
import { findLogChanges } from "@/server/summaries/find-changes";
import { skipIfQuiet } from "@/server/summaries/skip-if-quiet";

export async function syncAssignments({ db }: Context): Promise<void> {
  await db.write("record assignment changes", recordGameChanges, LONG_WORK);
}

/** Records that the summaries hold everything that the game had written by `at`. */
export function markSynced(context: Context, at: number): Promise<void> {
  return context.db.write("mark synced", (tx) =>
    updateSyncState(tx, { syncedAt: new Date(at), failure: null }),
  );
}

async function auditAndBuild(context: Context, progress: Progress | undefined): Promise<void> {
  const startedAt = context.now();
  await syncAssignments(context);
  const total = await findLogChanges(context, "all");
  for (let left = total; left > 0; ) {
    left = await buildNextSlice(context);
    progress?.("Summarising the log", Math.max(0, total - left), total);
  }
  await syncStateSummaries(context, "all");
  await followDeletions(context);
  await markSynced(context, startedAt);
}

/** Makes every summary agree with the game's tables, whatever has happened to them. */
export async function syncSummaries(
  context: Context,
  { progress, rebuild = false }: { progress?: Progress; rebuild?: boolean } = {},
): Promise<void> {
  if (rebuild) {
    await context.db.write("discard summaries", discardSlices, LONG_WORK);
    await discardStateSummaries(context);
  }
  await eraseVanished(context);
  await skipIfQuiet(context, (watched) => auditAndBuild(watched, progress));
  await currentCopy(context);
}
