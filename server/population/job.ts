import { lock } from "@/db/database";
import { lastSnapshotTime, saveSnapshot } from "@/db/population/snapshots";
import { DEFAULT_WINDOW } from "@/lib/population/active";
import { standingOf } from "@/lib/population/roster";
import { isSnapshotDue, snapshotCells } from "@/lib/population/snapshot";
import { MINUTE_MS } from "@/lib/time/units";
import { type Context, clockOf } from "@/server/context";
import type { Job } from "@/server/jobs/job";
import { activePlayers } from "@/server/population/active-players";
import { readStatus } from "@/server/summaries/status";

/** Just after a start the summaries can be days old, and a snapshot cannot be taken back. */
const FRESH_MS = 5 * MINUTE_MS;

export async function takeDueSnapshot(context: Context): Promise<void> {
  const clock = clockOf(context);
  if (!isSnapshotDue(await context.db.read("last snapshot", (tx) => lastSnapshotTime(tx, clock.now)), clock))
    return;
  const { syncedAt, backfill } = await readStatus(context);
  if (backfill || syncedAt === null || clock.now - Date.parse(syncedAt) > FRESH_MS) return;

  const { states, keys } = await activePlayers(context, { active: DEFAULT_WINDOW });
  if (!states.columns.present.includes(1)) return;
  const cells = snapshotCells(states.columns, keys, (key) => standingOf(states, key).cohort);
  const snapshot = { takenAt: clock.now, cells };
  await context.db.write("take snapshot", async (tx) => {
    await lock(tx, "snapshot");
    if (isSnapshotDue(await lastSnapshotTime(tx, context.now()), clock)) await saveSnapshot(tx, snapshot);
  });
}

export const snapshotJob: Job = { name: "snapshot", restMs: 20_000, run: takeDueSnapshot };
