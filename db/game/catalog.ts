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
