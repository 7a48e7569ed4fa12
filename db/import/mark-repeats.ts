import { type SQL, sql } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { columnList } from "@/db/import/staging";
import type { Table } from "@/lib/transfer/tables";

type Identity = { column: string; key: SQL; recency: SQL };

const contentOf = (table: Table): SQL => sql`row(${columnList(table, (name) => name)})`;

const IDENTITIES: Record<Table, Identity> = {
  log: {
    column: "id",
    key: sql`coalesce(id::text, md5(${contentOf("log")}::text))`,
    recency: sql`null::int`,
  },
  states: { column: "user_id", key: sql`user_id`, recency: sql`row(version, updated_at)` },
  assignments: { column: "user_id", key: sql`user_id`, recency: sql`assigned_at` },
};

/** Of a file's rows for one thing, the newest stands. Two that differ and are equally new are an error. */
export async function markRepeats(tx: Tx, table: Table): Promise<void> {
  const { column, key, recency } = IDENTITIES[table];
  await tx.execute(sql`analyze import_rows`);
  await tx.execute(sql`
    insert into import_outcomes
    select position, case when same then 'repeated' when as_new then 'rejected' else 'kept' end,
           ${column}::text, format('the same value stands at line %s, in a row that differs. Keep one of the two', best_line)
    from (
      select position, row_number() over rivals as rank, first_value(line) over rivals as best_line,
             ${contentOf(table)}::text = first_value(${contentOf(table)}::text) over rivals as same,
             ${recency}::text is not distinct from first_value(${recency}::text) over rivals as as_new
      from import_rows
      where ${key} in (select ${key} from import_rows group by 1 having count(*) > 1)
      window rivals as (partition by ${key} order by ${recency} desc nulls last, position)
    ) ranked
    where rank > 1`);
}
