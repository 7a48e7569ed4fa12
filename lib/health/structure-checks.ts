import { plural } from "@/lib/format";
import { ok, type Result } from "@/lib/health/report";

export type MissingIndex = { table: string; keys: string; partitioned: boolean };
export type NarrowColumn = { column: string; scale: number; limit: number };

export function checkIndexes(missing: MissingIndex[]): Result {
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

export function checkOverflow(narrow: NarrowColumn[]): Result {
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
