import { type SQL, sql } from "drizzle-orm";
import { instant } from "@/db/database";
import { METRICS } from "@/lib/game";
import { ALL_TIME } from "@/lib/query/view";
import type { Span } from "@/lib/time/period";

// Fragments over `bayesian_shadow_log log`.

/** The columns of a `LogRow`. */
export const LOG_ROW: SQL = sql.raw(`
  log.id::text as id, log.user_id, log.message_id, date_part('epoch', log."timestamp") * 1000 as at,
  log.chapter, log.total_messages, ${METRICS.map((metric) => `log.det_${metric}, log.bay_${metric}`).join(", ")},
  log.bayesian_latency_ms as latency`);

/** A number that changes when one of these columns is swapped for another by renaming, which touches no row. */
export function columnsMark(table: string, pattern: string): SQL {
  return sql`(select (hashtext(string_agg(concat(attrelid, attname, attnum), ',' order by attname)) & 1048575)::int8
              from pg_attribute where attrelid = ${table}::regclass and attname ~ ${pattern})`;
}

export const LOG_COLUMNS_MARK: SQL = columnsMark(
  "bayesian_shadow_log",
  `^(id|user_id|message_id|timestamp|chapter|total_messages|bayesian_latency_ms|(det|bay)_(${METRICS.join("|")}))$`,
);

/** Any update gives a row a new `xmin`, so this changes without the row's values being read. */
export const ROW_HASH: SQL = sql`(hashint8extended(log.id, log.xmin::text::int8 + ${LOG_COLUMNS_MARK}) & 2147483647)::int`;

export function during({ start, end }: Span): SQL {
  return sql`log."timestamp" >= ${instant(start)} and log."timestamp" < ${instant(end)}`;
}

/** Leaves out times, such as infinity, that no range can ask for. */
export const DATABLE: SQL = during(ALL_TIME);

/** A timestamp column in whole epoch microseconds, as a float8, which also holds infinity. */
export function epochMicros(column: SQL): SQL {
  return sql`round(date_part('epoch', ${column}) * 1e6)`;
}
