import { eq, sql } from "drizzle-orm";
import type { Tx } from "@/db/database";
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
