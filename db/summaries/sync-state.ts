import { sql } from "drizzle-orm";
import { lock, onlyRow, type Tx } from "@/db/database";
import { logSlices, logSync, staleSlices } from "@/db/schema/summaries";
import { SLICE_FORMAT } from "@/db/summaries/slices";

export type SyncState = typeof logSync.$inferSelect;

export async function discardSlices(tx: Tx): Promise<void> {
  await lock(tx, "sync");
  for (const table of [logSync, logSlices, staleSlices]) await tx.delete(table);
}

/** Every step of a sync begins here. The lock makes steps take turns, across processes too. */
export async function lockSyncState(tx: Tx): Promise<SyncState> {
  await lock(tx, "sync");
  const [state] = await tx.select().from(logSync);
  if (state?.format === SLICE_FORMAT) return state;
  await discardSlices(tx);
  const [fresh] = await tx.insert(logSync).values({ format: SLICE_FORMAT }).returning();
  return fresh as SyncState;
}

export async function updateSyncState(tx: Tx, changes: Partial<SyncState>): Promise<void> {
  await tx.update(logSync).set(changes);
}

/** Tells open pages, and each process's copy, that there is something new. */
export async function raiseRevision(tx: Tx): Promise<void> {
  await lockSyncState(tx);
  await updateSyncState(tx, { revision: crypto.randomUUID() });
}

/** This transaction's id, which it takes if it has none, and whether every older transaction has ended. */
export function transactionId(tx: Tx): Promise<{ id: number; isOldest: boolean }> {
  return onlyRow(
    tx,
    sql`select pg_current_xact_id()::text::float8 as id,
               pg_snapshot_xmin(pg_current_snapshot()) >= pg_current_xact_id() as "isOldest"`,
  );
}
