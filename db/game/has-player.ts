import { type SQL, sql } from "drizzle-orm";
import { holds, type Tx } from "@/db/database";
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
