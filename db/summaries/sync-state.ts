import { and, eq, lt, ne, or, sql } from "drizzle-orm";
import { lock, type Tx } from "@/db/database";
import { syncStates } from "@/db/schema/summaries";
import { SLICE_FORMAT } from "@/lib/summaries/slice";

export type SyncState = typeof syncStates.$inferSelect;

/** Every step of a sync begins here. The lock makes steps take turns, across processes too. */
export async function lockSyncState(tx: Tx, timeZone: string): Promise<SyncState> {
  await lock(tx, "sync");
  const abandoned = and(
    ne(syncStates.timeZone, timeZone),
    lt(syncStates.usedAt, sql`now() - interval '10 minutes'`),
  );
  await tx.delete(syncStates).where(or(abandoned, ne(syncStates.format, SLICE_FORMAT)));
  const [state] = await tx
    .insert(syncStates)
    .values({ timeZone, format: SLICE_FORMAT })
    .onConflictDoUpdate({ target: syncStates.timeZone, set: { usedAt: sql`now()` } })
    .returning();
  return state as SyncState;
}

export async function updateSyncState(tx: Tx, timeZone: string, changes: Partial<SyncState>): Promise<void> {
  await tx.update(syncStates).set(changes).where(eq(syncStates.timeZone, timeZone));
}

/** Tells open pages that there is something new. */
export async function raiseRevision(tx: Tx): Promise<void> {
  await lock(tx, "sync");
  await tx.update(syncStates).set({ revision: sql`${syncStates.revision} + 1` });
}

/** Takes every slice with it. */
export async function discardSyncStates(tx: Tx): Promise<void> {
  await lock(tx, "sync");
  await tx.delete(syncStates);
}
