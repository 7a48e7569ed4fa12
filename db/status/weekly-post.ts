import { eq, lte } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { weeklyPost } from "@/db/schema/status";
import type { PostDay } from "@/lib/status/weekly-post";

type Row = typeof weeklyPost.$inferSelect;

export async function storedPost(tx: Tx): Promise<Row | undefined> {
  const [post] = await tx.select().from(weeklyPost);
  return post;
}

export async function replacePost(tx: Tx, post: { day: PostDay; dueAt: Date } | null): Promise<void> {
  await tx.delete(weeklyPost);
  if (post) await tx.insert(weeklyPost).values(post);
}

/** Puts a post that is due off until `leaseEnd`, so that one instance alone gets it. */
export async function claimPost(tx: Tx, now: Date, leaseEnd: Date): Promise<Row | undefined> {
  const [post] = await tx
    .update(weeklyPost)
    .set({ dueAt: leaseEnd })
    .where(lte(weeklyPost.dueAt, now))
    .returning();
  return post;
}

/** Does nothing if someone has chosen another day since the claim. */
export async function settlePost(tx: Tx, claimed: Row, outcome: Partial<Row>): Promise<void> {
  await tx.update(weeklyPost).set(outcome).where(eq(weeklyPost.dueAt, claimed.dueAt));
}
