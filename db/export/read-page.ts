import { and, sql } from "drizzle-orm";
import { instant, onlyRow, type Tx } from "@/db/database";
import { columnList } from "@/db/import/staging";
import type { Span } from "@/lib/time/period";
import { type Cells, COLUMNS, TABLE_NAMES, type Table } from "@/lib/transfer/tables";

const PAGE_ROWS: Record<Table, number> = { log: 10_000, states: 1_000, assignments: 10_000 };

export type Selection = { span: Partial<Span>; chapter?: number; cohort?: string };

/** The next rows by primary key, which is each table's first column. */
export async function readPage(
  tx: Tx,
  table: Table,
  { span, chapter, cohort }: Selection,
  after: string | undefined,
): Promise<Cells[]> {
  const key = sql.identifier(COLUMNS[table][0]?.name as string);
  const wanted = and(
    sql`true`,
    after === undefined ? undefined : sql`${key} > ${after}`,
    span.start === undefined ? undefined : sql`"timestamp" >= ${instant(span.start)}`,
    span.end === undefined ? undefined : sql`"timestamp" < ${instant(span.end)}`,
    chapter === undefined ? undefined : sql`chapter = ${chapter}`,
    cohort === undefined ? undefined : sql`cohort = ${cohort}`,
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
