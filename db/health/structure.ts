import { sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";
import { GAME_TABLES } from "@/db/game/definitions";
import { plural } from "@/lib/format";
import { ok, type Result } from "@/lib/health/report";

/** The game's index on cohorts is left out: we never search by it. */
const NEEDED_INDEXES = GAME_TABLES.filter(({ name }) => name !== "bayesian_ab_assignments").flatMap(
  ({ name, indexes }) =>
    Object.values(indexes).map((keys) => ({ table: name, keys, leading: /\w+/.exec(keys)?.[0] })),
);

/** Any whole, valid B-tree that starts with the right column will do. */
export async function checkIndexes(tx: Tx): Promise<Result> {
  const missing = await rows<{ table: string; keys: string; partitioned: boolean }>(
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
  if (missing.length === 0)
    return ok("The log is indexed by time and by player, and states by their last update.");
  return {
    level: "warning",
    summary: `No index on ${missing.map(({ table, keys }) => `${table} (${keys})`).join(", nor on ")}.`,
    count: missing.length,
    effect:
      "The figures are right, but the sync and the player pages read whole tables, which burdens the game.",
    fix: "As an administrator, run each line by itself:",
    sql: missing
      .map(
        ({ table, keys, partitioned }) =>
          `create index ${partitioned ? "" : "concurrently "}on ${table} (${keys});`,
      )
      .join("\n"),
  };
}

/** A divergence can reach 100 points, and a stalled step can take minutes. */
export async function checkOverflow(tx: Tx): Promise<Result> {
  const narrow = await rows<{ column: string; scale: number; limit: number }>(
    tx,
    sql`select attname::text as "column", scale, 10 ^ (precision - scale) as "limit"
        from pg_attribute,
             lateral (select (atttypmod - 4) >> 16, (atttypmod - 4) & 2047) modifier (precision, scale)
        where attrelid = to_regclass('bayesian_shadow_log') and atttypid = 'numeric'::regtype and atttypmod > 0
          and precision - scale < case when attname like '%\\_divergence' then 3 when attname = 'bayesian_latency_ms' then 6 end
        order by attnum`,
  );
  if (narrow.length === 0) return ok("The divergence and latency columns hold the worst values.");
  const limits = new Set(
    narrow.map(({ column, limit }) =>
      column.endsWith("_ms") ? `a latency of ${plural(limit, "ms", "ms")}` : `a divergence of ${limit}`,
    ),
  );
  const changes = narrow.map(
    ({ column, scale }) => `  alter "${column}" type numeric(${scale + 10},${scale})`,
  );
  return {
    level: "warning",
    summary: `The log cannot store ${[...limits].join(" or ")}.`,
    count: narrow.length,
    effect: "The game's write of such a row fails, so the very worst messages are missing from every figure.",
    fix: "As an administrator, widen the columns. It takes a brief lock, and rewrites no row:",
    sql: `alter table bayesian_shadow_log\n${changes.join(",\n")};`,
  };
}
