import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/time/units";
import { syncSummaries } from "@/server/summaries/sync";
import { insertLog, playerId } from "@/testing/game-rows";
import { actor, played, rate } from "@/testing/review-rows";
import { describeOnServer, testGame } from "@/testing/test-game";
import { reviewsJob } from "./job";
import { openCase, readReviews } from "./read-reviews";

const OF_PLAYER = `user_id = '${playerId(1)}'`;

async function tend(context) {
  await syncSummaries(context);
  await reviewsJob.run(context, new AbortController().signal);
  return readReviews(context);
}

/** Player 1 has a rated case, and player 2 an older stretch of the log. */
async function ratedGame() {
  const game = await testGame();
  await insertLog(game, [...played(1, { trust: [40, 60] }), ...played(2, { daysAgo: 60 })]);
  const [{ id }] = (await tend(game.context)).cases;
  await rate(game.context, actor("ann"), id, 3);
  return { ...game, id };
}

describeOnServer("a rated case", () => {
  test.each([
    ["changed", `update bayesian_shadow_log set bay_trust = 41 where ${OF_PLAYER} and total_messages = 12`],
    ["removed", `delete from bayesian_shadow_log where ${OF_PLAYER} and total_messages = 1`],
    ["removed", `update bayesian_shadow_log set chapter = null where ${OF_PLAYER} and total_messages = 5`],
  ])("is retired as %s by: %s", async (correction, statement) => {
    const { context, query, id } = await ratedGame();
    const { evidence } = await openCase(context, id);
    await query(statement);
    const { cases, report } = await tend(context);

    expect(cases).toMatchObject([
      { id, retired: { correction } },
      { userId: playerId(1), retired: null, votes: [] },
    ]);
    expect(report.counts).toMatchObject({ rated: 0, retired: 1, unrated: 1 });
    expect([report.samples.random.cases, report.samples.extreme.cases]).toEqual([0, 0]);
    expect((await openCase(context, id)).evidence).toEqual(evidence);
    await expect(rate(context, actor("bob"), id, 1)).rejects.toThrow("retired");
  });

  test("still counts after new messages, an update that leaves the scores, and pruning", async () => {
    const game = await ratedGame();
    const counted = async (context = game.context) => (await tend(context)).report.samples.extreme.cases;

    await insertLog(game, played(1, { daysAgo: 2.9 }));
    await game.query("update bayesian_shadow_log set bayesian_latency_ms = 3");
    expect(await counted()).toBe(1);

    // Pruning goes in batches, which need not take the oldest rows first.
    const later = { ...game.context, now: () => Date.now() + 88 * DAY_MS };
    await game.query(`delete from bayesian_shadow_log where ${OF_PLAYER} and total_messages < 4`);
    expect(await counted(later)).toBe(1);

    await game.query("delete from bayesian_shadow_log");
    expect(await counted()).toBe(1);
  });

  test("still counts where the game keeps fewer days", async () => {
    const { context, query } = await ratedGame();
    await query(
      `delete from bayesian_shadow_log where timestamp < (select timestamp from bayesian_shadow_log where ${OF_PLAYER} and total_messages = 7)`,
    );
    expect((await tend(context)).report.counts).toMatchObject({ rated: 1, retired: 0 });
  });
});
