import { desc, lt } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { limitRevisions } from "@/db/schema/decisions";
import { limitHistoryOf } from "@/lib/gates/limit-history";
import type { Limits } from "@/lib/gates/limits";

/** Newest first. */
export function latestLimitRevisions(tx: Tx, count: number): Promise<(typeof limitRevisions.$inferSelect)[]> {
  return tx.select().from(limitRevisions).orderBy(desc(limitRevisions.id)).limit(count);
}

export async function limitsInForce(tx: Tx): Promise<Limits> {
  return limitHistoryOf(await latestLimitRevisions(tx, 1), 0).limits;
}

export async function limitsBefore(tx: Tx, at: Date): Promise<Limits> {
  const last = await tx
    .select()
    .from(limitRevisions)
    .where(lt(limitRevisions.at, at))
    .orderBy(desc(limitRevisions.id))
    .limit(1);
  return limitHistoryOf(last, 0).limits;
}

export async function addLimitRevision(tx: Tx, revision: typeof limitRevisions.$inferInsert): Promise<void> {
  await tx.insert(limitRevisions).values(revision);
}
