import type { SQL } from "drizzle-orm";
import { and, sql } from "drizzle-orm";
import { instant, onlyRow, type Tx } from "@/db/database";
import { columnList } from "@/db/import/staging";
import { CHAPTERS, UNKNOWN_CHAPTER } from "@/lib/game";
import type { Condition } from "@/lib/query/conditions";
import type { Span } from "@/lib/time/period";
import { type Cells, COLUMNS, TABLE_NAMES, type Table } from "@/lib/transfer/tables";

const PAGE_ROWS: Record<Table, number> = { log: 10_000, states: 1_000, assignments: 10_000 };

export type ExportFilter = { span: Partial<Span>; conditions: Condition[] };

/** Only a chapter or a cohort, which are columns of the game's own. */
function columnTest({ dimension, values, negated }: Condition): SQL {
  const value =
    dimension === "cohort"
      ? sql`cohort`
      : sql`case when chapter in ${CHAPTERS} then chapter else ${UNKNOWN_CHAPTER} end::text`;
  return sql`(${value} in ${values}) <> ${negated}`;
}

/** The next rows by primary key, which is each table's first column. */
export async function readPage(
  tx: Tx,
  table: Table,
  { span, conditions }: ExportFilter,
  after: string | undefined,
): Promise<Cells[]> {
  const key = sql.identifier(COLUMNS[table][0]?.name as string);
  const wanted = and(
    sql`true`,
    after === undefined ? undefined : sql`${key} > ${after}`,
    span.start === undefined ? undefined : sql`"timestamp" >= ${instant(span.start)}`,
    span.end === undefined ? undefined : sql`"timestamp" < ${instant(span.end)}`,
    ...conditions.map(columnTest),
  );
  // One JSON value a page: the drivers spend longer on a row of fields than Postgres does.
  const { page } = await onlyRow<{ page: Cells[] | null }>(
    tx,
    sql`select to_json(array(
          select array[${columnList(table, (name) => `${name}::text`)}] from ${sql.identifier(TABLE_NAMES[table])}
          where ${wanted} order by ${key} limit ${PAGE_ROWS[table]})) as page`,
  );
  return page ?? [];
}
