import { eq, type SQL, sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";
import { hasGameRows } from "@/db/game/has-player";
import { listedPlayers, segments } from "@/db/schema/segments";
import type { Segment } from "@/lib/segments/segment";

export async function storedSegments(tx: Tx): Promise<Segment[]> {
  const stored = await tx.select().from(segments).orderBy(segments.name);
  return stored.map((segment) => ({ ...segment, savedAt: segment.savedAt.getTime() }));
}

export async function insertSegment(tx: Tx, segment: Omit<Segment, "id">, userIds: string[]): Promise<void> {
  const [saved] = await tx
    .insert(segments)
    .values({ ...segment, savedAt: new Date(segment.savedAt) })
    .returning({ id: segments.id });
  await tx.execute(sql`insert into ${listedPlayers} (segment_id, user_id)
    select ${saved?.id}::int, unnest(${sql.param(userIds)}::uuid[])`);
}

export async function deleteSegment(tx: Tx, id: number): Promise<void> {
  await tx.delete(segments).where(eq(segments.id, id));
}

export async function strangersAmong(tx: Tx, userIds: string[]): Promise<string[]> {
  const found = await rows<{ id: string }>(
    tx,
    sql`select given.id::text from unnest(${sql.param(userIds)}::uuid[]) given (id) where not ${hasGameRows(sql`given.id`)}`,
  );
  return found.map(({ id }) => id);
}

/** Whether a player is listed for the segment. Those of a rule are listed by `listMembers` alone. */
export function isListed(name: string, userId: SQL): SQL {
  return sql`${userId} in (select listed.user_id from ${listedPlayers} listed
    join ${segments} segment on segment.id = listed.segment_id where segment.name = ${name})`;
}

/** Lists just these players for a segment that has a rule. One who has been erased meanwhile has no state. */
export async function listMembers(tx: Tx, id: number, userIds: string[]): Promise<void> {
  await tx.execute(sql`
    with wanted as (select unnest(${sql.param(userIds)}::uuid[]) as user_id),
         gone as (delete from ${listedPlayers} listed
                  where segment_id = ${id} and not exists (select from wanted where user_id = listed.user_id))
    insert into ${listedPlayers} (segment_id, user_id)
    select ${id}::int, user_id from (table wanted except select user_id from ${listedPlayers} where segment_id = ${id}) fresh
    where exists (select from bayesian_states state where state.user_id = fresh.user_id)
      and exists (select from ${segments} where id = ${id})`);
}
