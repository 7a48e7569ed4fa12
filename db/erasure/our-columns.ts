import { sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";

/** Both names are quoted for SQL. */
type OurColumn = { table: string; column: string; type: string };

/** From the catalog, so that a table added later is covered without anyone remembering to. */
function ourColumns(tx: Tx, types: string[]): Promise<OurColumn[]> {
  return rows<OurColumn>(
    tx,
    sql`select 'shadowboard.' || quote_ident(relname) as "table", quote_ident(attname) as "column",
               format_type(atttypid, null) as type
        from pg_class join pg_attribute on attrelid = pg_class.oid
        where relnamespace = 'shadowboard'::regnamespace and relkind = 'r' and attnum > 0 and attgenerated = ''
          and atttypid = any(${sql.param(types)}::regtype[])
        order by relname, attnum`,
  );
}

export async function ourPlayerTables(tx: Tx): Promise<string[]> {
  const columns = await ourColumns(tx, ["uuid"]);
  return columns.filter(({ column }) => column === "user_id").map(({ table }) => table);
}

export function ourTextColumns(tx: Tx): Promise<OurColumn[]> {
  return ourColumns(tx, ["text", "varchar", "json", "jsonb", "text[]", "uuid[]"]);
}
