import { type SQL, sql } from "drizzle-orm";
import { instant } from "@/db/database";
import { METRICS } from "@/lib/game";
import type { Span } from "@/lib/time/period";

// Fragments over `bayesian_shadow_log log`.

/** The columns of a `LogRow`. */
export const LOG_ROW: SQL = sql.raw(`
  log.id::float8 as id, log.user_id, date_part('epoch', log."timestamp") * 1000 as at, log.chapter, log.total_messages,
  ${METRICS.map((metric) => `log.det_${metric}, log.bay_${metric}`).join(", ")},
  log.bayesian_latency_ms as latency`);

/** Any update gives a row a new `xmin`, so this changes without the row's values being read. */
export const ROW_HASH: SQL = sql`(hashint8extended(log.id, log.xmin::text::int8) & 2147483647)::int`;

/** Leaves out times, such as infinity, that no range can ask for. */
export const DATABLE: SQL = sql`log."timestamp" >= '1969-12-30Z' and log."timestamp" < '9999-01-02Z'`;

export function during({ start, end }: Span): SQL {
  return sql`log."timestamp" >= ${instant(start)} and log."timestamp" < ${instant(end)}`;
}
