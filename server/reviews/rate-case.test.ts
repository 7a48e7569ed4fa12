import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { scoreOf } from "@/lib/reviews/score";
import { forgetPlayer } from "@/server/erasure/forget";
import { addNote } from "@/server/notes/write-notes";
import { syncSummaries } from "@/server/summaries/sync";
import { insertLog, playerId } from "@/testing/game-rows";
import { actor, played, rate } from "@/testing/review-rows";
import { describeOnServer, testGame } from "@/testing/test-game";
import { fillQueue } from "./fill-queue";
import { rateCase } from "./rate-case";
import { openCase } from "./read-reviews";

async function gameWithCase() {
  const game = await testGame();
  await insertLog(game, played(1, { trust: [40, 60] }));
  await syncSummaries(game.context);
  await fillQueue(game.context);
  return game;
}

describeOnServer("rating a case", () => {
  test("keeps every rating, and scores each reviewer's latest unless a lead has rated", async () => {
    const { context } = await gameWithCase();
    const steps = [
      [actor("ann"), 1, 7 / 4],
      [actor("ann"), 3, 9 / 4],
      [actor("bob"), 3, 12 / 5],
      [actor("cai", "admin"), 1, 1],
      [actor("dee", "admin"), 2, 2],
      [actor("bob"), 1, 2],
      [actor("cai", "admin"), 3, 3],
    ];
    for (const [reviewer, rating, score] of steps) {
      await rate(context, reviewer, 1, rating);
      expect(scoreOf((await openCase(context, 1)).item.votes)).toBe(score);
    }
    expect((await openCase(context, 1)).ratings).toHaveLength(steps.length);
  });

  test("applies a double click once, and keeps the comment out of the audit trail", async () => {
    const { context, query } = await gameWithCase();
    const input = { caseId: 1, rating: 3, comment: "she was rude", idempotencyKey: randomUUID() };
    await Promise.all([rateCase(context, actor("ann"), input), rateCase(context, actor("ann"), input)]);

    expect((await openCase(context, 1)).ratings).toMatchObject([
      { reviewer: "ann@example.com", comment: "she was rude" },
    ]);
    const audit = await query("select * from shadowboard.audit_entries");
    expect(audit).toMatchObject([{ action: "review.rate", subject: "review:1", after: 3 }]);
    expect(JSON.stringify(audit)).not.toContain("rude");
  });

  test("erasing the player takes the case, its comments and their notes, and leaves global notes", async () => {
    const { context, query } = await gameWithCase();
    await rate(context, actor("ann"), 1, 3, "she was rude");
    for (const userId of [playerId(1), undefined])
      await addNote(context, actor("ann"), {
        userId,
        text: userId ? "Grinds" : "Retuned",
        idempotencyKey: randomUUID(),
      });
    await forgetPlayer(context, { userId: playerId(1), reason: "Asked" }, "admin");

    for (const table of ["cases", "picks", "ratings"])
      expect(await query(`select from shadowboard.review_${table}`)).toEqual([]);
    expect(await query("select text from shadowboard.note_revisions")).toEqual([{ text: "Retuned" }]);
  });

  test("says so when there is no such case", async () => {
    const { context } = await gameWithCase();
    await expect(rate(context, actor("ann"), 2, 3)).rejects.toThrow("has left the queue");
    for (const id of ["2", "0", "x", "1.5", "99999999999"])
      await expect(openCase(context, id)).rejects.toMatchObject({ status: 404 });
  });
});
