import { sql } from "drizzle-orm";
import { epochMs, onlyRow, rows, type Tx } from "@/db/database";
import { stateSummaries, stateSync } from "@/db/schema/population";
import { STATE_FORMAT } from "@/lib/population/columns";

// Hold the "sync" lock for every write here.

/** The players must be in the directory. */
export async function saveSummaries(
  tx: Tx,
  summaries: { userId: string; rowVersion: number; line: string }[],
): Promise<void> {
  const ids = sql.param(summaries.map((summary) => summary.userId));
  const versions = sql.param(summaries.map((summary) => summary.rowVersion));
  const lines = sql.param(summaries.map((summary) => summary.line));
  await tx.execute(sql`
    insert into shadowboard.state_summaries (user_id, key, row_version, format, summary)
    select id, player.key, row_version, ${STATE_FORMAT}::int, summary
    from unnest(${ids}::uuid[], ${versions}::int8[], ${lines}::text[]) given (id, row_version, summary),
         lateral (select key from shadowboard.players where user_id = given.id offset 0) player
    on conflict (user_id) do update
    set key = excluded.key, row_version = excluded.row_version, format = excluded.format,
        revision = excluded.revision, summary = excluded.summary`);
}

/** Removes the summaries of states that are gone, and says whether there were any. */
export async function dropOrphanedSummaries(tx: Tx): Promise<boolean> {
  const dropped = await rows(
    tx,
    sql`delete from shadowboard.state_summaries summary
        where not exists (select from bayesian_states where user_id = summary.user_id) returning 1`,
  );
  return dropped.length > 0;
}

export async function dropAllSummaries(tx: Tx): Promise<void> {
  await tx.delete(stateSummaries);
  await tx.delete(stateSync);
}

/** By the database's clock, which is the one that stamps `updated_at`. */
export async function lookTimes(tx: Tx): Promise<{ now: Date; last: Date | null }> {
  const { now, last } = await onlyRow<{ now: number; last: number | null }>(
    tx,
    sql`select ${epochMs(sql`now()`)} as now, (select ${epochMs(sql`looked_at`)} from shadowboard.state_sync) as last`,
  );
  return { now: new Date(now), last: last === null ? null : new Date(last) };
}

export async function recordLook(tx: Tx, lookedAt: Date): Promise<void> {
  await tx.update(stateSync).set({ lookedAt });
}

export async function recordAuditOfStates(tx: Tx, lookedAt: Date): Promise<void> {
  const times = { lookedAt, auditedAt: sql`clock_timestamp()` };
  await tx.insert(stateSync).values(times).onConflictDoUpdate({ target: stateSync.singleton, set: times });
}
