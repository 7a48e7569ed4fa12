import { desc, eq } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { reviewRatings } from "@/db/schema/reviews";
import type { GivenRating } from "@/lib/reviews/score";

export async function appendRating(tx: Tx, rating: typeof reviewRatings.$inferInsert): Promise<void> {
  await tx.insert(reviewRatings).values(rating);
}

/** Every rating that the case has had, the latest first. */
export async function ratingsOf(tx: Tx, caseId: number): Promise<GivenRating[]> {
  const found = await tx
    .select()
    .from(reviewRatings)
    .where(eq(reviewRatings.caseId, caseId))
    .orderBy(desc(reviewRatings.id));
  return found.map((rating) => ({ ...rating, at: rating.at.getTime() }));
}
