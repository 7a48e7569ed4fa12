import { between, inArray, lte, max } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { populationSnapshots as snapshots } from "@/db/schema/population";
import type { Snapshot, SnapshotCell } from "@/lib/population/snapshot";
import type { Span } from "@/lib/time/period";

export async function saveSnapshot(tx: Tx, { takenAt, cells }: Snapshot): Promise<void> {
  await tx.insert(snapshots).values({ takenAt: new Date(takenAt), cells });
}

export async function lastSnapshotTime(tx: Tx, now: number): Promise<number | null> {
  const [row] = await tx
    .select({ at: max(snapshots.takenAt) })
    .from(snapshots)
    .where(lte(snapshots.takenAt, new Date(now)));
  return row?.at?.getTime() ?? null;
}

/** Oldest first. */
export function listSnapshots(tx: Tx, { start, end }: Span): Promise<{ id: number; takenAt: Date }[]> {
  return tx
    .select({ id: snapshots.id, takenAt: snapshots.takenAt })
    .from(snapshots)
    .where(between(snapshots.takenAt, new Date(start), new Date(end - 1)))
    .orderBy(snapshots.takenAt, snapshots.id);
}

export function loadSnapshots(tx: Tx, ids: number[]): Promise<{ id: number; cells: SnapshotCell[] }[]> {
  return tx
    .select({ id: snapshots.id, cells: snapshots.cells })
    .from(snapshots)
    .where(inArray(snapshots.id, ids));
}
