import { sql } from "drizzle-orm";
import type { Copy } from "@/db/copy/copy";
import { tableOf } from "@/db/copy/sql";
import type { ListedExclusion } from "@/lib/exclusions/exclusion";

/** How many messages each exclusion covers, by its id. */
export async function countCovered(
  copy: Copy,
  listed: Pick<ListedExclusion, "id" | "span" | "userIds">[],
): Promise<Map<number, number>> {
  if (listed.length === 0) return new Map();
  const spans = listed.flatMap(({ id, span }) => (span ? { id, ...span } : []));
  const players = listed.flatMap(({ id, userIds }) => userIds.map((userId) => ({ id, userId })));
  const found = await copy.rows<{ id: number; messages: number }>(sql`
    select rule.id, count(*) as messages
    from ${tableOf(spans, { id: "integer", start: "bigint", end: "bigint" })} rule
    join (select stamp from messages where excluded and not repeated) on stamp >= start * 1000 and stamp < "end" * 1000 group by all
    union all
    select id, coalesce(sum(loggedMessages), 0)::bigint
    from ${tableOf(players, { id: "integer", userId: "uuid" })} join players using (userId) group by all`);
  return new Map(found.map(({ id, messages }) => [id, messages]));
}
