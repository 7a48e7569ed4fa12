import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/time/units";
import { syncSummaries } from "@/server/summaries/sync";
import { fillGameDatabase } from "@/testing/game-database";
import { insertLog, insertStates, playerId } from "@/testing/game-rows";
import { actor, played, rate } from "@/testing/review-rows";
import { describeOnServer, testGame } from "@/testing/test-game";
import { fillQueue } from "./fill-queue";
import { openCase, readReviews } from "./read-reviews";

async function refill(context) {
  await syncSummaries(context);
  await fillQueue(context, randomLcg(1));
  return (await readReviews(context)).cases;
}

describeOnServer("the review queue", () => {
  test("holds one case for each player and chapter, with every reason that it has", async () => {
    const game = await testGame();
    await insertLog(game, [
      ...played(1, { composite: [50, 55], trust: [40, 60] }),
      ...played(1, { chapter: 2, trust: [50, 42], daysAgo: 2 }),
      ...played(2, { composite: [55, 54.99] }),
      ...played(3),
      ...played(4, { trust: [10, 90], daysAgo: 40 }),
      ...played(5, { trust: [10, 90], chapter: 9 }),
      ...played(6, { composite: ["NaN", 70], trust: [40, 101] }),
    ]);
    await refill(game.context);
    const cases = (await refill(game.context)).sort(
      (a, b) => a.userId.localeCompare(b.userId) || a.chapter - b.chapter,
    );

    expect(cases).toMatchObject([
      {
        userId: playerId(1),
        chapter: 1,
        metric: "composite",
        disagreement: "premature",
        mae: 5,
        pairs: 12,
      },
      { userId: playerId(1), chapter: 2, metric: "trust", disagreement: null, bias: -8 },
      { userId: playerId(2), disagreement: "missed" },
      { userId: playerId(3), mae: 0 },
    ]);
    expect(cases.map(({ reasons }) => reasons.join())).toEqual([
      "threshold,random",
      "random,divergence",
      "threshold,random",
      "random",
    ]);
  });

  test("picks the extremes that direct SQL finds", async () => {
    const game = await testGame();
    await fillGameDatabase(game.url, { players: 300, rows: 20_000, seed: 0.3 });
    const cases = await refill(game.context);
    const direct = await game.query(`
      select user_id || '/' || chapter as name, chapter, count(*)::int as pairs, avg(abs(bay_composite - det_composite))::float8 as composite,
             greatest(avg(abs(bay_trust - det_trust)), avg(abs(bay_passion - det_passion)),
                      avg(abs(bay_intimacy - det_intimacy)), avg(abs(bay_secureness - det_secureness)))::float8 as largest,
             (max(bay_composite) >= 50 + 5 * chapter)::int - (max(det_composite) >= 50 + 5 * chapter)::int as side,
             (select (max(bay_composite) >= 50 + 5 * log.chapter) = (max(det_composite) >= 50 + 5 * log.chapter) from bayesian_shadow_log whole
              where (whole.user_id, whole.chapter) = (log.user_id, log.chapter)) as agreed
      from bayesian_shadow_log log where timestamp >= date_trunc('day', now(), 'UTC') - interval '672 hours' group by user_id, chapter`);
    const top = (count, size, keep) =>
      [1, 2, 3, 4, 5].flatMap((chapter) =>
        direct
          .filter((row) => row.chapter === chapter && keep(row))
          .sort((a, b) => b[size] - a[size])
          .slice(0, count)
          .map(({ name }) => name),
      );
    const picked = (reason) =>
      cases
        .filter(({ reasons }) => reasons.includes(reason))
        .map((item) => `${item.userId}/${item.chapter}`)
        .sort();

    expect(picked("divergence")).toEqual(
      top(10, "largest", ({ pairs, agreed }) => pairs >= 10 && agreed).sort(),
    );
    expect(picked("threshold")).toEqual(
      [1, -1].flatMap((side) => top(5, "composite", (row) => row.side === side && !row.agreed)).sort(),
    );
    expect(picked("threshold").length).toBeGreaterThan(10);
    expect(picked("random")).toHaveLength(30);
  });

  test("keeps the messages and the state as they were", async () => {
    const game = await testGame();
    await insertLog(game, played(1, { trust: [40, 60] }));
    await insertStates(game, [{ user_id: playerId(1), state_json: { stress: { acute: 0.1 } } }]);
    const [{ id }] = await refill(game.context);
    const before = (await openCase(game.context, id)).evidence;
    await game.query("update bayesian_states set state_json = '{}'");
    await insertLog(game, played(1, { daysAgo: 1 }));

    expect(await refill(game.context)).toHaveLength(1);
    expect((await openCase(game.context, id)).evidence).toEqual(before);
    expect(before).toMatchObject({
      hasState: true,
      state: { stress: { acute: 0.1 } },
      messages: { length: 12 },
    });
  });

  test("drops overtaken extremes after a day, but no rated case and no draw", async () => {
    const game = await testGame();
    const players = (first, count, gap) =>
      Array.from({ length: count }, (_, index) =>
        played(first + index, { trust: [10, 10 + gap + index / 10] }),
      ).flat();
    await insertLog(game, players(1, 80, 1));
    const first = await refill(game.context);
    const [rated, ...overtaken] = first.filter(({ draw }) => draw === null).map(({ id }) => id);
    await rate(game.context, actor("ann"), rated, 3);
    await insertLog(game, players(100, 10, 50));
    const idsAfter = async (ms) =>
      (await refill({ ...game.context, now: () => Date.now() + ms })).map(({ id }) => id);

    expect(overtaken.length).toBeGreaterThan(0);
    expect(await idsAfter(0)).toEqual(expect.arrayContaining(overtaken));
    const later = await idsAfter(DAY_MS);
    expect(first.map(({ id }) => id).filter((id) => !later.includes(id))).toEqual(overtaken);
  });

  test("is filled once by two instances at the same time", async () => {
    const game = await testGame();
    await insertLog(game, [...played(1), ...played(2)]);
    await syncSummaries(game.context);
    await Promise.all([fillQueue(game.context), fillQueue(game.context)]);
    expect((await readReviews(game.context)).cases).toHaveLength(2);
  });
});
