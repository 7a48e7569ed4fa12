import { sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";
import { GAME_TABLES, type TableDefinition } from "@/db/game/definitions";

export type FoundTable = {
  oid: string;
  name: string;
  /** Quoted where SQL needs it. */
  schema: string;
  /** Our queries, which name no schema, reach it. */
  onPath: boolean;
  schemaUsable: boolean;
  columns: string[];
  /** A grant on each column is not enough: the sync also reads the system column `xmin`. */
  readable: boolean;
  isView: boolean;
};

export type Inspection = { table: TableDefinition; found: FoundTable | undefined };

/** What the catalogs say of each game table, as seen by our role. */
export async function inspectGameTables(tx: Tx): Promise<Inspection[]> {
  const candidates = await rows<FoundTable>(
    tx,
    sql`select c.oid::text, c.relname::text as name, c.relnamespace::regnamespace::text as schema,
               pg_table_is_visible(c.oid) as "onPath",
               has_schema_privilege(c.relnamespace, 'usage') as "schemaUsable",
               array_agg(a.attname::text) as columns,
               has_table_privilege(c.oid, 'select') as readable, c.relkind = 'v' as "isView"
        from pg_class c join pg_attribute a on a.attrelid = c.oid and a.attnum > 0 and not a.attisdropped
        where c.relname = any(${sql.param(GAME_TABLES.map(({ name }) => name))}::name[])
          and c.relkind in ('r', 'p', 'v', 'm', 'f') and c.relpersistence <> 't'
        group by c.oid, c.relname, c.relnamespace, c.relkind
        order by "onPath" desc, c.relnamespace = to_regnamespace('public') desc`,
  );
  return GAME_TABLES.map((table) => ({ table, found: candidates.find(({ name }) => name === table.name) }));
}
