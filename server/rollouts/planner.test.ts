import { expect, test } from "vitest";
import { planSchema } from "@/lib/rollouts/lifecycle/inputs";
import { DAY_MS, HOUR_MS } from "@/lib/time/units";
import { planFor } from "@/server/rollouts/planner";
import { syncSummaries } from "@/server/summaries/sync";
import { addPlayers, assign, definition, play, playerIds } from "@/testing/rollout-game";
import { describeOnServer, testGame } from "@/testing/test-game";

describeOnServer("the planner", () => {
  test("takes its spread from the log and its pace from new players", async () => {
    const game = await testGame();
    const plan = () =>
      planFor(game.context, planSchema.parse({ phase: "3", ...definition({ percentage: "50" }) }));
    expect((await plan()).needs).toMatchObject([{ players: null }, { players: null }]);

    const daysAgo = (days: number) => (Math.floor(Date.now() / DAY_MS) - days) * DAY_MS + HOUR_MS;
    await addPlayers(game, playerIds(1, 860), { created_at: new Date(daysAgo(60)) });
    await addPlayers(game, playerIds(861, 1000));
    await assign(game, playerIds(1, 200), "control", daysAgo(60));
    await play(game, playerIds(1, 1000), daysAgo(60));
    await play(game, playerIds(1, 190), daysAgo(21), (index) => 1 + (index % 5));
    await play(game, playerIds(1, 1), daysAgo(1));
    await syncSummaries(game.context);

    // 19% retention takes 28,688 players with the interval tuned to the 540 of four weeks, by the formula in
    // sample-size.test.ts. That is rounded up to two digits.
    expect(await plan()).toMatchObject({
      ...{ free: 800, held: 200, atStart: 400, perDay: 5 },
      needs: [
        { name: "messages_per_session" },
        { baseline: 0.19, players: 29_000, days: (29_000 - 400) / 5 + 8 },
      ],
    });
  });
});
