import { type SQL, sql } from "drizzle-orm";
import { holds, type Tx } from "@/db/database";

/**
 * Whether a table exists in a schema that our role may use, and its row of `pg_class` meets `condition`.
 * It reads the catalog, because naming a table in a schema that is closed to us is an error.
 */
export function canReach(tx: Tx, schema: string, table: string, condition: SQL): Promise<boolean> {
  return holds(
    tx,
    sql`exists (select from pg_class where relname = ${table} and relnamespace = to_regnamespace(${schema})
                  and has_schema_privilege(relnamespace, 'usage') and ${condition})`,
  );
}

/** Whether a row of `pg_policy` applies to a role, by default ours. Role 0 stands for `public`. */
export function policyAppliesTo(role: SQL = sql`current_user`): SQL {
  return sql`exists (select from unnest(polroles) member
                     where case when member = 0 then true else pg_has_role(${role}, member, 'usage') end)`;
}

/** A policy's expression that reads no column, such as `current_user = 'dashboard'`, holds for all rows or none. */
export function readsColumns(expression: SQL): SQL {
  return sql`(${expression}::text like '%{VAR %')`;
}
