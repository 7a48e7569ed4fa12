import { sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";
import { GAME_TABLES } from "@/db/game/definitions";
import type { MissingIndex, NarrowColumn } from "@/lib/health/structure-checks";

/** The game's index on cohorts is left out: we never search by it. */
const NEEDED_INDEXES = GAME_TABLES.filter(({ name }) => name !== "bayesian_ab_assignments").flatMap(
  ({ name, indexes }) =>
    Object.values(indexes).map((keys) => ({ table: name, keys, leading: /\w+/.exec(keys)?.[0] })),
);

/** Any whole, valid B-tree that starts with the right column will do. */
export function missingIndexes(tx: Tx): Promise<MissingIndex[]> {
  return rows(
    tx,
    sql`select "table", keys, relkind = 'p' as partitioned
        from json_to_recordset(${JSON.stringify(NEEDED_INDEXES)}::json) needed ("table" text, keys text, "leading" text)
        join pg_class game on game.oid = to_regclass("table") and relkind in ('r', 'p')
        where not exists (
          select from pg_index
          join pg_attribute on attrelid = indrelid and attnum = indkey[0]
          join pg_class index on index.oid = indexrelid join pg_am on pg_am.oid = index.relam
          where indrelid = game.oid and attname = "leading" and indisvalid and indpred is null and amname = 'btree')`,
  );
}

/** A divergence can reach 100 points, and a stalled step can take minutes. */
export function narrowColumns(tx: Tx): Promise<NarrowColumn[]> {
  return rows(
    tx,
    sql`select attname::text as "column", scale, 10 ^ (precision - scale) as "limit"
        from pg_attribute,
             lateral (select (atttypmod - 4) >> 16, (atttypmod - 4) & 2047) modifier (precision, scale)
        where attrelid = to_regclass('bayesian_shadow_log') and atttypid = 'numeric'::regtype and atttypmod > 0
          and precision - scale < case when attname like '%\\_divergence' then 3 when attname = 'bayesian_latency_ms' then 6 end
        order by attnum`,
  );
}
