import { auditEntryByKey, recordAudit } from "@/db/audit";
import { lock } from "@/db/database";
import { listCases } from "@/db/reviews/list-cases";
import { appendRating } from "@/db/reviews/ratings";
import { UserError } from "@/lib/errors";
import { voteBy } from "@/lib/reviews/case";
import type { RatingInput } from "@/lib/reviews/inputs";
import { type Actor, hasRole } from "@/lib/roles";
import type { Context } from "@/server/context";

/** Adds a rating, which replaces the reviewer's standing one. An admin rates as a lead. */
export function rateCase(context: Context, actor: Actor, input: RatingInput): Promise<void> {
  const { caseId, rating, comment, idempotencyKey } = input;
  return context.db.write("rate case", async (tx) => {
    await lock(tx, "reviews");
    if (await auditEntryByKey(tx, idempotencyKey)) return;
    const [item] = await listCases(tx, caseId);
    if (!item) throw new UserError("This case has left the queue, so it cannot be rated.", 404);
    if (item.retired)
      throw new UserError("This case was retired, because its messages have been corrected.", 409);

    const [reviewer, lead] = [actor.name, hasRole(actor, "admin")];
    await appendRating(tx, {
      caseId,
      reviewerId: actor.id,
      reviewer,
      lead,
      rating,
      comment,
      at: new Date(context.now()),
    });
    // The comment stays out of the audit trail, which outlives a player's erasure.
    await recordAudit(tx, {
      actor: reviewer,
      action: "review.rate",
      subject: `review:${caseId}`,
      reason: "",
      before: voteBy(item, actor.id)?.rating,
      after: rating,
      idempotencyKey,
    });
  });
}
