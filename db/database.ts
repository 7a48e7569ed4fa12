import { type SQL, sql } from "drizzle-orm";
import { type PgDatabase, PgDialect, type PgQueryResultHKT } from "drizzle-orm/pg-core";

/** An open transaction. Every query function takes one. */
export type Tx = PgDatabase<PgQueryResultHKT> & {
  /** Writes a query's rows to a local CSV file, with no header. */
  copyOut: (query: SQL, path: string) => Promise<void>;
};

/** COPY takes no parameters, so Drizzle writes them into the statement. */
export function copyStatement(query: SQL, target: string): string {
  return new PgDialect().sqlToQuery(sql`copy (${query}) to ${sql.raw(target)} (format csv)`.inlineParams())
    .sql;
}

export type WorkOptions = {
  /** The limit for each statement. */
  timeoutMs?: number;
  /** All statements see one snapshot. */
  snapshot?: boolean;
};

/** For work on a whole table: just under the two minutes at which Supabase ends a statement. */
export const LONG_WORK: WorkOptions = { timeoutMs: 110_000 };

/** Runs `work` in one transaction. `name` is what the slow-query log shows. */
export type Run = <Result>(
  name: string,
  work: (tx: Tx) => Promise<Result>,
  options?: WorkOptions,
) => Promise<Result>;

/** Never call these inside one another: the embedded database has one connection, and would deadlock. */
export type Database = {
  kind: "embedded" | "server";
  read: Run;
  write: Run;
  /** For reads of the game's tables that may lag a little: on the standby, where there is one. */
  scan: Run;
  close(): Promise<void>;
};

/** Rows of a raw query. The drivers differ on bigint, numeric and timestamps: cast to int, float8 or text. */
export async function rows<Row>(tx: Tx, query: SQL): Promise<Row[]> {
  return ((await tx.execute(query)) as { rows: Row[] }).rows;
}

/** The row of a query that always returns exactly one, such as an aggregate. */
export async function onlyRow<Row>(tx: Tx, query: SQL): Promise<Row> {
  const [row] = await rows<Row>(tx, query);
  if (row === undefined) throw new Error("Expected one row, got none");
  return row;
}

export async function holds(tx: Tx, condition: SQL): Promise<boolean> {
  return (await onlyRow<{ holds: boolean }>(tx, sql`select (${condition}) is true as holds`)).holds;
}

/** Runs an insert, update or delete, and returns how many rows it wrote. */
export async function countChanged(tx: Tx, statement: SQL): Promise<number> {
  const counted = sql`with changed as (${statement} returning 1) select count(*)::int as rows from changed`;
  return (await onlyRow<{ rows: number }>(tx, counted)).rows;
}

/** A timestamp column as whole epoch milliseconds. */
export function epochMs(column: SQL): SQL {
  return sql`floor(extract(epoch from ${column}) * 1000)::float8`;
}

/** Epoch milliseconds as a timestamp parameter. */
export function instant(at: number): SQL {
  return sql`${new Date(at).toISOString()}::timestamptz`;
}

function lockKey(name: string): SQL {
  return sql`hashtextextended(${`shadowboard:${name}`}, 0)`;
}

/** Waits for a named lock that lasts until the transaction ends, so it also works through a pooler. */
export async function lock(tx: Tx, name: string): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(${lockKey(name)})`);
}

/** Takes the named lock if it is free. */
export function tryLock(tx: Tx, name: string): Promise<boolean> {
  return holds(tx, sql`pg_try_advisory_xact_lock(${lockKey(name)})`);
}
