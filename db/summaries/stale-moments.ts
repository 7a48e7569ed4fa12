import { and, count, eq, gte, lt, max, sql } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { staleMoments } from "@/db/schema/summaries";
import type { Span } from "@/lib/time/period";

export async function markStale(tx: Tx, timeZone: string, moments: number[]): Promise<void> {
  if (moments.length === 0) return;
  await tx.execute(sql`
    insert into shadowboard.stale_moments (time_zone, at)
    select ${timeZone}, unnest(${sql.param(moments)}::float8[]) on conflict do nothing`);
}

export async function staleQueue(
  tx: Tx,
  timeZone: string,
): Promise<{ length: number; newest: number | null }> {
  const [queue] = await tx
    .select({ length: count(), newest: max(staleMoments.at) })
    .from(staleMoments)
    .where(eq(staleMoments.timeZone, timeZone));
  return queue ?? { length: 0, newest: null };
}

export async function clearStale(tx: Tx, timeZone: string, { start, end }: Span): Promise<void> {
  await tx
    .delete(staleMoments)
    .where(and(eq(staleMoments.timeZone, timeZone), gte(staleMoments.at, start), lt(staleMoments.at, end)));
}
