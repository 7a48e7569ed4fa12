import { type SQL, sql } from "drizzle-orm";
import type { Copy } from "@/db/copy/copy";
import { listingOf, playersListed } from "@/db/players/list-players";
import { viewOf } from "@/lib/query/view";
import type { Segment } from "@/lib/segments/segment";
import { type Clock, resolvePeriod } from "@/lib/time/period";

/** `newestAt` is the time of the newest message, at which the default range of an old log ends. */
type Moment = Clock & { newestAt: number | null };

async function membersOf(copy: Copy, { id, rule }: Segment, moment: Moment): Promise<SQL> {
  if (!rule) return sql`players semi join (from listed where segment = ${id}) using (userId)`;
  const view = viewOf(resolvePeriod(rule, moment, moment.newestAt), rule, moment.now);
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
