import { loadEvidence } from "@/db/reviews/evidence";
import { listCases } from "@/db/reviews/list-cases";
import { ratingsOf } from "@/db/reviews/ratings";
import { UserError } from "@/lib/errors";
import { ordinal } from "@/lib/input-fields";
import type { ReviewCase } from "@/lib/reviews/case";
import type { Evidence } from "@/lib/reviews/evidence";
import { type ReviewsReport, summariseReviews } from "@/lib/reviews/report";
import type { GivenRating } from "@/lib/reviews/score";
import type { Context } from "@/server/context";
import { retireCorrected } from "@/server/reviews/retire-corrected";
import { readStatus } from "@/server/summaries/status";

export async function readReviews(context: Context): Promise<{ cases: ReviewCase[]; report: ReviewsReport }> {
  const [cases, { simulated }] = await Promise.all([
    context.db.read("review cases", listCases),
    readStatus(context),
  ]);
  return { cases, report: summariseReviews(cases, simulated) };
}

type OpenedCase = {
  item: ReviewCase;
  evidence: Evidence;
  ratings: GivenRating[];
  cases: ReviewCase[];
};

/** A case with its evidence and ratings, and all the others for moving on. */
export function openCase(context: Context, id: unknown): Promise<OpenedCase> {
  return context.db.read(
    "review case",
    async (tx) => {
      const wanted = ordinal.safeParse(id).data;
      const cases = await listCases(tx);
      const item = cases.find((candidate) => candidate.id === wanted);
      const evidence = item && (await loadEvidence(tx, item.id));
      if (!item || !evidence) throw new UserError("There is no such case.", 404);
      return { item, evidence, ratings: await ratingsOf(tx, item.id), cases };
    },
    { snapshot: true },
  );
}

/** For a command, which has no background job to have retired the corrected cases. */
export async function currentReviewsReport(context: Context): Promise<ReviewsReport> {
  await retireCorrected(context);
  return (await readReviews(context)).report;
}
