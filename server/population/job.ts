import { LONG_WORK, lock } from "@/db/database";
import { activePlayers } from "@/db/population/present";
import { lastSnapshotTime, saveSnapshot } from "@/db/population/snapshots";
import { readCensus, snapshotCells } from "@/db/population/tallies";
import { raiseRevision } from "@/db/summaries/sync-state";
import { DEFAULT_WINDOW } from "@/lib/population/active";
import { isSnapshotDue } from "@/lib/population/snapshot";
import { MINUTE_MS } from "@/lib/time/units";
import { type Context, clockOf } from "@/server/context";
import { currentCopy } from "@/server/copy/current";
import type { Job } from "@/server/jobs/job";
import { readStatus } from "@/server/summaries/status";

/** Just after a start the summaries can be days old, and a snapshot cannot be taken back. */
const FRESH_MS = 5 * MINUTE_MS;

export async function takeDueSnapshot(context: Context): Promise<void> {
  const clock = clockOf(context);
  if (!isSnapshotDue(await context.db.read("last snapshot", (tx) => lastSnapshotTime(tx, clock.now)), clock))
    return;
  const { syncedAt, backfill } = await readStatus(context);
  if (backfill || syncedAt === null || clock.now - Date.parse(syncedAt) > FRESH_MS) return;

  const copy = await currentCopy(context);
  if ((await readCensus(copy)).states === 0) return;
  const cells = await snapshotCells(copy, await activePlayers(copy, clock.now, DEFAULT_WINDOW));
  const snapshot = { takenAt: clock.now, cells };
  await context.db.write("take snapshot", async (tx) => {
    await lock(tx, "snapshot");
    if (isSnapshotDue(await lastSnapshotTime(tx, context.now()), clock)) await saveSnapshot(tx, snapshot);
  });
  await context.db.write("raise revision", raiseRevision, LONG_WORK);
}

export const snapshotJob: Job = { name: "snapshot", restMs: 20_000, run: takeDueSnapshot };
