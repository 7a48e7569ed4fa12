import { type SQL, sql } from "drizzle-orm";
import { answerOf, messagesOf, partsOf, type Test } from "@/db/copy/ask";
import type { Copy } from "@/db/copy/copy";
import { name } from "@/db/copy/sql";
import type { LatencyCounts, Percentiles, SlowMessage } from "@/lib/latency/report";
import type { View } from "@/lib/query/view";
import { toLogId } from "@/lib/summaries/log-row";
import { SCALE } from "@/lib/summaries/reading";

export const TIMED: Test = { keys: ["latency"], sql: sql`latency >= 0` };

const SLOWEST_LISTED = 15;

/**
 * Nearest-rank percentiles, as Postgres's `percentile_disc` finds them, for each `key` among `counts` of `messages`
 * by `latency`. Every distinct latency is counted, so they are exact.
 */
export function percentilesOf(counts: SQL): SQL {
  const at = (share: number): SQL => sql`min(latency) filter (rank >= ceil(${share} * total)) / ${SCALE}`;
  return sql`
    select key, any_value(total) as count, ${at(0.5)} as p50, ${at(0.9)} as p90, ${at(0.99)} as p99, ${at(1)} as max
    from (select key, latency, sum(messages) over (partition by key order by latency rows unbounded preceding) as rank,
                 sum(messages) over (partition by key) as total
          from ${counts})
    group by key`;
}

/** By the values of a key, and under null for the whole view. */
export async function readPercentiles(
  copy: Copy,
  view: View,
  by: "day" | "hourStart" | "chapter",
): Promise<Map<string | number | null, Percentiles>> {
  const parts = partsOf(copy, { view, tests: [TIMED], by: [by, "latency"], aggregates: ["messages"] });
  const found = await copy.rows<Percentiles & { key: string | number | null }>(sql`
    with counts as materialized (select ${name(by)} as key, latency, sum(messages)::bigint as messages from (${parts}) group by all)
    ${percentilesOf(sql`(from counts union all select null, latency, sum(messages)::bigint from counts group by latency)`)}`);
  return new Map(found.map(({ key, ...percentiles }) => [key, percentiles]));
}

export function readLatencyCounts(copy: Copy, view: View): Promise<LatencyCounts> {
  const counts = answerOf(copy, { view, tests: [TIMED], by: ["latency"], aggregates: ["messages"] });
  return copy.rows(
    sql`select latency::double as latency, messages::double as messages from ${counts} order by 1`,
  );
}

/** The earlier of two equals first. */
export async function readSlowest(copy: Copy, view: View): Promise<SlowMessage[]> {
  const found = await copy.rows<Omit<SlowMessage, "id" | "at"> & { id: string; at: number }>(sql`
    select id::varchar as id, userId, floor(stamp / 1000) as "at", latency / ${SCALE} as latency, chapter, cohort
    from (select id, player, stamp, latency, chapter, cohort from ${messagesOf({ view, tests: [TIMED] })}
          order by latency desc, stamp, id limit ${SLOWEST_LISTED}) slowest
    join directory using (player) order by slowest.latency desc, stamp, slowest.id`);
  return found.map((message) => ({
    ...message,
    id: toLogId(message.id),
    at: new Date(message.at).toISOString(),
  }));
}
