import { type SQL, sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";

/** Whether a player has vanished from the game. `userId` names its table, as in `entry.user_id`. */
export function isHidden(userId: SQL): SQL {
  return sql`exists (select from shadowboard.vanished_players vanished
                     where vanished.user_id = ${userId} and vanished.returned_at is null)`;
}

export async function hiddenAmong(tx: Tx, userIds: string[]): Promise<string[]> {
  const found = await rows<{ id: string }>(
    tx,
    sql`select distinct id::text from unnest(${sql.param(userIds)}::uuid[]) id where ${isHidden(sql`id`)}`,
  );
  return found.map(({ id }) => id);
}

/** Hidden, or back so lately that more rows may follow. What is missing of such a player proves nothing. */
export function isAwaited(userId: SQL): SQL {
  return sql`exists (select from shadowboard.vanished_players vanished where vanished.user_id = ${userId})`;
}

/** While a mass vanishing waits for an admin, nothing lasting may be concluded from the players who are left. */
export const IS_MASS_VANISHING: SQL = sql`exists (
  select from shadowboard.vanished_players where erasure = 'held' and returned_at is null)`;

/**
 * The assignment history without hidden players, to be given an alias. Only writers, and queries about players
 * whom they found in the game's tables, read the table itself.
 */
export const VISIBLE_HISTORY: SQL = sql`(
  select * from shadowboard.assignment_history stored where not ${isHidden(sql`stored.user_id`)})`;

/** The audit subject of every hiding, return and erasure. Its writers hold the "assignments" lock. */
export const ERASURE_SUBJECT = "erasure";

/** Rises whenever anybody is hidden, restored or erased. While it stands, `VISIBLE_HISTORY` only gains higher ids. */
export const VISIBILITY_REVISION: SQL = sql`(
  select coalesce(max(id), 0)::float8 from shadowboard.audit_entries where subject = ${ERASURE_SUBJECT})`;
