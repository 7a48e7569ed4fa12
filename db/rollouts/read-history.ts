import { sql } from "drizzle-orm";
import { epochMs, onlyRow, rows, type Tx } from "@/db/database";
import { VISIBILITY_REVISION, VISIBLE_HISTORY } from "@/db/erasure/hidden-players";
import type { Assignment } from "@/lib/rollouts/history";

/** Entries are only appended while `visibility` stands, so these tell whether a copy is current. `lastEntry` may be hidden. */
export type HistoryHeads = { lastEntry: number; visibility: number; lastKey: number };

export function historyHeads(tx: Tx): Promise<HistoryHeads> {
  return onlyRow(
    tx,
    sql`select (select coalesce(max(id), 0)::float8 from shadowboard.assignment_history) as "lastEntry",
               ${VISIBILITY_REVISION} as visibility,
               (select coalesce(max(key), 0) from shadowboard.players) as "lastKey"`,
  );
}

/** Few enough that the rows die young, and that a page never waits long for them. */
const ENTRIES_A_QUERY = 4_000;

export function entriesAfter(tx: Tx, id: number): Promise<Assignment[]> {
  return rows(
    tx,
    sql`
      select entry.id::float8, user_id as "userId", cohort, phase, source,
             ${epochMs(sql`effective_at`)} as at,
             (select key from shadowboard.players where user_id = entry.user_id)
      from ${VISIBLE_HISTORY} entry where entry.id > ${id} order by entry.id limit ${ENTRIES_A_QUERY}`,
  );
}

export function keysAfter(tx: Tx, key: number): Promise<{ userId: string; key: number }[]> {
  return rows(tx, sql`select user_id as "userId", key from shadowboard.players where key > ${key}`);
}
