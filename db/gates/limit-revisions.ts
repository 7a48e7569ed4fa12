import { desc } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { limitRevisions } from "@/db/schema/decisions";
import { DEFAULT_LIMITS, type Limits } from "@/lib/gates/limits";

export type LimitRevision = typeof limitRevisions.$inferSelect;

/** Newest first. */
export function latestLimitRevisions(tx: Tx, count: number): Promise<LimitRevision[]> {
  return tx.select().from(limitRevisions).orderBy(desc(limitRevisions.id)).limit(count);
}

export async function limitsInForce(tx: Tx): Promise<Limits> {
  const [latest] = await latestLimitRevisions(tx, 1);
  return { ...DEFAULT_LIMITS, ...latest?.limits };
}

export async function addLimitRevision(tx: Tx, revision: typeof limitRevisions.$inferInsert): Promise<void> {
  await tx.insert(limitRevisions).values(revision);
}
