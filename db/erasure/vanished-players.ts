import { sql } from "drizzle-orm";
import { onlyRow, type Tx } from "@/db/database";
import { ourPlayerTables } from "@/db/erasure/our-columns";
import { canReach } from "@/db/game/catalog";
import { hasGameRows } from "@/db/game/has-player";

type Vanished = {
  ids: string[];
  /** How many players we hold rows about. */
  known: number;
  /** The game's own list of users confirms it. */
  confirmed: boolean;
};

function maySeeAllUsers(tx: Tx): Promise<boolean> {
  return canReach(
    tx,
    "auth",
    "users",
    sql`has_column_privilege(oid, 'id', 'select') and not row_security_active(oid)`,
  );
}

/** Players of ours who have no row left in any of the game's tables. `among` narrows the search. */
export async function vanishedPlayers(tx: Tx, among?: string[]): Promise<Vanished> {
  const confirmed = await maySeeAllUsers(tx);
  const wanted = among ? sql`user_id = any(${sql.param(among)}::uuid[])` : sql`user_id is not null`;
  const ours = (await ourPlayerTables(tx)).map(
    (table) => sql`select user_id from ${sql.raw(table)} where ${wanted}`,
  );
  const isUser = confirmed ? sql`exists (select from auth.users where id = ours.user_id)` : sql`false`;
  const found = await onlyRow<Omit<Vanished, "confirmed">>(
    tx,
    sql`with ours as (${sql.join(ours, sql` union `)})
        select array(select user_id::text from ours where not ${isUser} and not ${hasGameRows(sql`ours.user_id`)}) as ids,
               (select count(*)::int from ours) as known`,
  );
  return { ...found, confirmed };
}

/** Changes with every deletion from the game's tables, a few seconds late. */
export async function deletionCounter(tx: Tx): Promise<number> {
  const { deleted } = await onlyRow<{ deleted: number }>(
    tx,
    sql`select coalesce(sum(n_tup_del), 0)::float8 as deleted from pg_stat_user_tables where relname like 'bayesian\\_%'`,
  );
  return deleted;
}
