import { sql } from "drizzle-orm";
import { onlyRow, type Tx } from "@/db/database";
import { canReach, policyAppliesTo, readsColumns } from "@/db/game/catalog";
import type { WriteStanding } from "@/lib/health/rights-checks";
import { WRITING_FEATURES } from "@/lib/health/role-sql";

/** Under row-level security a grant is not enough: a policy must admit every row, too. */
export function writeStanding(tx: Tx): Promise<WriteStanding> {
  const wanted = Object.entries(WRITING_FEATURES).flatMap(([feature, rights]) =>
    rights.map((right) => ({ ...right, feature })),
  );
  return onlyRow<WriteStanding>(
    tx,
    sql`select quote_ident(current_user) as role, coalesce(json_agg(wanted), '[]') as lacking
        from json_to_recordset(${JSON.stringify(wanted)}::json) wanted ("table" text, command text, feature text),
             to_regclass("table") game
        where not has_table_privilege(game, command) or row_security_active(game) and not exists (
          select from pg_policy
          where polrelid = game and polpermissive and not ${readsColumns(sql`coalesce(polqual, polwithcheck)`)}
            and polcmd::text in ('*', case command when 'insert' then 'a' when 'update' then 'w' else 'd' end)
            and ${policyAppliesTo()})`,
  );
}

/** One table stands for them all: migrations apply whole or not at all. */
export function hasOurTables(tx: Tx): Promise<boolean> {
  return canReach(tx, "shadowboard", "health_scan", sql`has_table_privilege(oid, 'select')`);
}
