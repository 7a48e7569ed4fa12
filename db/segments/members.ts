import { type SQL, sql } from "drizzle-orm";
import type { Copy } from "@/db/copy/copy";
import { listingOf, playersListed } from "@/db/players/list-players";
import { isUserError } from "@/lib/errors";
import { dependsOnRange } from "@/lib/players/selection";
import { conditionsOf } from "@/lib/query/conditions";
import { EVERY_ROW, viewOf } from "@/lib/query/view";
import type { Segment, SegmentRule } from "@/lib/segments/segment";
import { type Clock, resolvePeriod, type Span } from "@/lib/time/period";

/** `newestAt` is the time of the newest message, at which the default range of an old log ends. */
type Moment = Clock & { newestAt: number | null };

/** A range with an open end can outgrow the limit. Its segment is then empty, and every other page still works. */
function spanOf(rule: SegmentRule, moment: Moment): Span {
  try {
    return resolvePeriod(rule, moment, moment.newestAt);
  } catch (error) {
    if (!isUserError(error)) throw error;
    return { start: 0, end: 0 };
  }
}

async function membersOf(copy: Copy, { id, rule }: Segment, moment: Moment): Promise<SQL> {
  if (!rule) return sql`players semi join (from listed where segment = ${id}) using (userId)`;
  // Exclusions apply when a segment is used. They decide who is in it only where it adds up messages.
  const view = dependsOnRange(rule)
    ? viewOf(spanOf(rule, moment), rule, moment.now)
    : { ...EVERY_ROW, conditions: conditionsOf(rule) };
  return playersListed(copy, await listingOf(copy, rule, view, moment.now));
}

/** Fills `segment_members` anew. A rule is put to the player list's own query, so the two cannot disagree. */
export async function refreshMembers(copy: Copy, segments: Segment[], moment: Moment): Promise<void> {
  await copy.rows(sql`create or replace table segment_members as from segment_members limit 0`);
  for (const segment of segments) {
    const members = await membersOf(copy, segment, moment);
    await copy.rows(sql`insert into segment_members select ${segment.name}, player from ${members}`);
  }
}

export async function memberIds(copy: Copy, segment: string): Promise<string[]> {
  const [found] = await copy.rows<{ ids: string | null }>(sql`
    select to_json(list(userId order by userId)) as ids from directory
    where player in (select member from segment_members where name = ${segment})`);
  return JSON.parse(found?.ids ?? "null") ?? [];
}

/** The row without a name counts everyone. */
export function segmentSizes(copy: Copy): Promise<{ name: string | null; players: number }[]> {
  return copy.rows(sql`select name, count(*) as players from segment_members
    where member in (select player from players where not excluded) group by all
    union all select null, count(*) from players where not excluded`);
}
