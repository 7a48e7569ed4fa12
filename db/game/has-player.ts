import { type SQL, sql } from "drizzle-orm";
import { holds, rows, type Tx } from "@/db/database";
import { canReach } from "@/db/game/catalog";
import { TABLE_NAMES, TABLES } from "@/lib/transfer/tables";

export function hasGameRows(userId: SQL): SQL {
  const tests = TABLES.map(
    (table) => sql`exists (select from ${sql.identifier(TABLE_NAMES[table])} where user_id = ${userId})`,
  );
  return sql`(${sql.join(tests, sql` or `)})`;
}

/** Whether any of the game's tables holds the player. */
export function hasPlayer(tx: Tx, userId: string): Promise<boolean> {
  return holds(tx, hasGameRows(sql`${userId}`));
}

/**
 * A test of whether the game has a player's account. It fails for all where our role cannot read `auth.users`,
 * and while the three tables of a game that had assignments are empty, as they are during a reload.
 */
export async function accountTest(tx: Tx): Promise<(userId: SQL) => SQL> {
  const readable = sql`has_column_privilege(oid, 'id', 'select') and not row_security_active(oid)`;
  const anyRow = TABLES.map((table) => sql`exists (select from ${sql.identifier(TABLE_NAMES[table])})`);
  const isReloading = sql`not (${sql.join(anyRow, sql` or `)}) and exists (select from shadowboard.assignment_history)`;
  const isUsable = (await canReach(tx, "auth", "users", readable)) && !(await holds(tx, isReloading));
  return (userId) => (isUsable ? sql`exists (select from auth.users where id = ${userId})` : sql`false`);
}

/** Those of these short ids that begin the id of a player in the game's tables. */
export async function shortIdsInUse(tx: Tx, shortIds: string[]): Promise<string[]> {
  const tests = TABLES.map(
    (table) => sql`exists (select from ${sql.identifier(TABLE_NAMES[table])}
                           where user_id between rpad(short, 32, '0')::uuid and rpad(short, 32, 'f')::uuid)`,
  );
  const found = await rows<{ short: string }>(
    tx,
    sql`select short from unnest(${sql.param(shortIds)}::text[]) short where ${sql.join(tests, sql` or `)}`,
  );
  return found.map(({ short }) => short);
}
