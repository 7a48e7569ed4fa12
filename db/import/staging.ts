import { type SQL, sql } from "drizzle-orm";
import { onlyRow, rows, type Tx } from "@/db/database";
import { MAX_PROBLEMS } from "@/lib/transfer/limits";
import type { Row } from "@/lib/transfer/rows";
import { OUTCOMES, POSITIONS_SHOWN, type Problem, type Stored, type Tally } from "@/lib/transfer/summary";
import { COLUMNS, type Column, type Importable } from "@/lib/transfer/tables";

// A file's rows wait in `import_rows`. Those with no entry in `import_outcomes` are to be added.

export function columnList(table: Importable, spell: (name: string, column: Column) => string): SQL {
  return sql.raw(COLUMNS[table].map((column) => spell(`"${column.name}"`, column)).join(", "));
}

export const STAGED: SQL = sql`import_rows`;

export const IS_UNDECIDED = sql`not exists (select from import_outcomes o where o.position = staged.position)`;

/** Of the rows that a `from` clause gives. Only the first positions are gathered, however many there are. */
export function tallyOf(tx: Tx, source: SQL): Promise<Tally> {
  return onlyRow(
    tx,
    sql`select (select count(*)::int ${source}) as rows,
               array(select position ${source} order by position limit ${POSITIONS_SHOWN}) as "firstPositions"`,
  );
}

export async function createStaging(tx: Tx, table: Importable): Promise<void> {
  const columns = columnList(table, (name, { type }) => `${name} ${type}`);
  await tx.execute(
    sql`create temp table import_rows (position int primary key, line int, ${columns}) on commit drop`,
  );
  await tx.execute(
    sql`create temp table import_outcomes (position int primary key, outcome text, "column" text, message text)
        on commit drop`,
  );
}

/** Rows as a table with the columns of `import_rows`. */
export function rowsAsTable(table: Importable, batch: Row[]): SQL {
  const arrays = [
    sql`${sql.param(batch.map(({ position }) => position))}::int[]`,
    sql`${sql.param(batch.map(({ line }) => line))}::int[]`,
    ...COLUMNS[table].map(
      ({ type }, index) =>
        sql`${sql.param(batch.map(({ cells }) => cells[index]))}::text[]::${sql.raw(type)}[]`,
    ),
  ];
  return sql`(select * from unnest(${sql.join(arrays, sql`, `)}) given (position, line, ${columnList(table, (name) => name)}))`;
}

export async function stageRows(tx: Tx, table: Importable, batch: Row[]): Promise<void> {
  await tx.execute(sql`insert into import_rows ${rowsAsTable(table, batch)}`);
}

export async function stagedOutcomes(tx: Tx): Promise<Stored> {
  const outcomes: Stored["outcomes"] = {};
  for (const outcome of OUTCOMES) {
    outcomes[outcome] = await tallyOf(
      tx,
      outcome === "added"
        ? sql`from import_rows staged
              where not exists (select from import_outcomes o where o.position = staged.position and outcome <> 'added')`
        : sql`from import_outcomes where outcome = ${outcome}`,
    );
  }
  const problems = await rows<Problem>(
    tx,
    sql`select line, position, "column", message from import_outcomes join import_rows using (position)
        where outcome = 'rejected' order by position limit ${MAX_PROBLEMS}`,
  );
  return { outcomes, problems };
}
