import { inArray, sql } from "drizzle-orm";
import { instant, type Tx } from "@/db/database";
import { reviewCases, reviewPicks } from "@/db/schema/reviews";
import type { LogCorrection, Reason } from "@/lib/reviews/case";

export async function addPick(tx: Tx, caseId: number, reason: Reason): Promise<void> {
  await tx.insert(reviewPicks).values({ caseId, reason });
}

/** Only for cases that nobody has rated. Hold the "reviews" lock, so that nobody does meanwhile. */
export async function dropCases(tx: Tx, ids: number[]): Promise<void> {
  if (ids.length > 0) await tx.delete(reviewCases).where(inArray(reviewCases.id, ids));
}

/** Does nothing if the case is gone or retired already. */
export async function retireCase(
  tx: Tx,
  caseId: number,
  correction: LogCorrection,
  now: number,
): Promise<void> {
  await tx.execute(sql`
    insert into shadowboard.review_retirements (case_id, correction, at)
    select id, ${correction}, ${instant(now)} from shadowboard.review_cases where id = ${caseId}
    on conflict do nothing`);
}
