import { type SQL, sql } from "drizzle-orm";
import { PgDialect } from "drizzle-orm/pg-core";
import type { Span } from "@/lib/time/period";

// Drizzle's `sql` template, for DuckDB. Only numbers are written into a statement: text is always a parameter.

const dialect = new PgDialect();

function numeral(value: number): string {
  return Number.isSafeInteger(value) ? `(${value})` : `'${value}'::double`;
}

export function compile(query: SQL): { text: string; values: string[] | undefined } {
  const { sql: template, params } = dialect.sqlToQuery(query);
  const values: string[] = [];
  const text = template.replace(/\$(\d+)/g, (_, position) => {
    const value = params[position - 1];
    return typeof value === "number" ? numeral(value) : `$${values.push(String(value))}`;
  });
  return { text, values: values.length > 0 ? values : undefined };
}

/** A column or table that the code names. */
export function name(identifier: string): SQL {
  return sql`${sql.identifier(identifier)}`;
}

export function list(parts: readonly SQL[]): SQL {
  return sql.join([...parts], sql`, `);
}

export function struct<Key extends string>(keys: readonly Key[], valueFor: (key: Key) => SQL): SQL {
  return sql`{${list(keys.map((key) => sql`${name(key)}: ${valueFor(key)}`))}}`;
}

export function allOf(tests: readonly SQL[]): SQL {
  return tests.length === 0 ? sql`true` : sql`(${sql.join([...tests], sql`) and (`)})`;
}

/** Each column's DuckDB type. */
export type Columns = Record<string, string>;

export function definitions(columns: Columns): SQL {
  return list(Object.entries(columns).map(([column, type]) => sql`${name(column)} ${sql.raw(type)}`));
}

/** Plain objects as a table. */
export function tableOf(records: readonly object[], columns: Columns): SQL {
  const shape = sql.raw(`'${JSON.stringify([columns])}'`);
  return sql`(select unnest(from_json(${JSON.stringify(records)}, ${shape}), recursive := true))`;
}

/** A file that `copyOut` wrote, as a table. */
export function csvTable(path: string, columns: Columns): SQL {
  return sql`read_csv(${path}, columns = ${sql.raw(JSON.stringify(columns).replaceAll('"', "'"))},
    auto_detect = false, header = false, delim = ',', quote = '"', escape = '"', allow_quoted_nulls = false,
    new_line = '\\n', buffer_size = 4000000)`;
}

/** Epoch milliseconds as a `stamp`, which counts microseconds. */
export function stampOf(at: number): SQL {
  return sql.raw(`(${BigInt(Math.floor(at)) * 1000n})`);
}

export function stampedIn({ start, end }: Span): SQL {
  return sql`stamp >= ${stampOf(start)} and stamp < ${stampOf(end)}`;
}

/** The calendar day of a time in epoch milliseconds, or NULL for one that no calendar has. */
export function localDay(at: SQL, timeZone: string): SQL {
  return sql`timezone(${timeZone}, to_timestamp(if(abs(${at}) < 2.5e14, ${at} / 1000, null)))::date`;
}
