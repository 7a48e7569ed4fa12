import { sql } from "drizzle-orm";
import { openCursor } from "@/db/cursor";
import { onlyRow, rows, type Tx } from "@/db/database";
import { STATE_FORMAT } from "@/lib/population/columns";
import type { RosterRow } from "@/lib/population/roster";

/** How far each source of the mirror has come. `removals` changes whenever a summary may have gone. */
export type Heads = { revision: number; key: number; historyId: number; removals: string };

export function summaryHeads(tx: Tx): Promise<Heads> {
  // An erasure deletes summaries by itself, and leaves an audit entry.
  return onlyRow(
    tx,
    sql`select (select coalesce(max(revision), 0)::float8 from shadowboard.state_summaries) as revision,
               (select coalesce(max(key), 0) from shadowboard.players) as key,
               (select coalesce(max(id), 0)::float8 from shadowboard.assignment_history) as "historyId",
               concat((select audited_at from shadowboard.state_sync),
                      (select max(id) from shadowboard.audit_entries)) as removals`,
  );
}

export type SummaryBatch = { revision: number; keys: number[]; packed: Uint8Array };

const BATCH_ROWS = 1_000;

/** The next summaries written after a revision, laid end to end. Null when there are none. */
export async function summariesAfter(tx: Tx, revision: number): Promise<SummaryBatch | null> {
  const [batch] = await rows<SummaryBatch>(
    tx,
    sql`
      select max(revision)::float8 as revision, json_agg(key) as keys, string_agg(packed, '') as packed
      from (select * from shadowboard.state_summaries where revision > ${revision} and format = ${STATE_FORMAT}
            order by revision limit ${BATCH_ROWS}) batch
      having count(*) > 0`,
  );
  return batch ?? null;
}

const KEYED = {
  summaries: sql`shadowboard.state_summaries where format = ${STATE_FORMAT}`,
  directory: sql`shadowboard.players`,
};

/** A mirror that has caught up lacks nothing, so it holds something removed exactly when the counts differ. */
export async function keysIfFewerThan(
  tx: Tx,
  table: keyof typeof KEYED,
  mirrored: number,
): Promise<number[] | null> {
  const { keys } = await onlyRow<{ keys: number[] | null }>(
    tx,
    sql`select case when (select count(*) from ${KEYED[table]}) < ${mirrored}
                    then to_json(array(select key from ${KEYED[table]})) end as keys`,
  );
  return keys;
}

/** The players who are new to the directory, or whose assignment has changed, a batch at a time. */
export function rosterChanges(
  tx: Tx,
  after: Pick<Heads, "key" | "historyId">,
): Promise<() => Promise<RosterRow[]>> {
  return openCursor(
    tx,
    sql`
      select distinct on (key) key, user_id as id, entry.cohort, entry.phase
      from (
        select key, user_id from shadowboard.players where key > ${after.key}
        union all
        select key, user_id from shadowboard.assignment_history join shadowboard.players using (user_id)
        where id > ${after.historyId} and key <= ${after.key}
      ) changed left join shadowboard.assignment_history entry using (user_id)
      order by key, entry.id desc`,
  );
}
