import { expect, test } from "vitest";
import { stateFromPriors } from "@/lib/state/priors";
import { playersReport } from "@/server/players/list";
import { populationReport } from "@/server/population/report";
import { syncSummaries } from "@/server/summaries/sync";
import { daysAgo, insertLog, insertStates, playerId } from "@/testing/game-rows";
import { stateRow } from "@/testing/state-rows";
import { describeOnServer, testGame } from "@/testing/test-game";

async function gameWith(states: Record<string, unknown>[], log: Record<string, unknown>[] = []) {
  const game = await testGame();
  await insertStates(game, states);
  if (log.length > 0) await insertLog(game, log);
  await syncSummaries(game.context);
  return game;
}

const withTrust = (trust: unknown) => ({ metrics: { ...stateFromPriors(1, 0).metrics, trust } });

describeOnServer("the population's traps", () => {
  test("archiving does not make a player active, but writing again does", async () => {
    const game = await gameWith(
      [stateRow(1), stateRow(2, {}, 200), stateRow(3, {}, 200), stateRow(4, {}, 200), stateRow(5, {}, 8)],
      [
        { user_id: playerId(3), timestamp: daysAgo(6.99) },
        { user_id: playerId(4), timestamp: daysAgo(7.01) },
      ],
    );
    await game.query(
      `update bayesian_states set state_json = state_json || '{"archived": true}' where updated_at < now() - interval '180 days'`,
    );
    await syncSummaries(game.context);
    expect(await populationReport(game.context, {})).toMatchObject({ players: 2, archived: 3, states: 5 });
    const { players } = await playersReport(game.context, { active: "7d", sort: "id", direction: "asc" });
    expect(players.map(({ id }) => id)).toEqual([playerId(1), playerId(3)]);
  });

  test("an unusable value is left out and counted, and the rest of its document still shows", async () => {
    const { context } = await gameWith([
      stateRow(1, withTrust({ alpha: 9, beta: 1 })),
      stateRow(2, withTrust({ alpha: 0, beta: 0 })),
      stateRow(3, withTrust({ alpha: "4", beta: 6 })),
      stateRow(4, withTrust(null)),
      { ...stateRow(5), state_json: [] },
      stateRow(6, { padding: "x".repeat(2 ** 20) }),
    ]);
    expect(await populationReport(context, {})).toMatchObject({
      players: 6,
      damaged: 5,
      emotions: { content: 4, missing: 2 },
      measures: { trust: { mean: 90, players: 1, leftOut: 5 }, passion: { mean: 40, players: 4 } },
    });
  });

  test("ties are tied, no data is missing, and an unknown mood is other", async () => {
    const { context } = await gameWith([
      stateRow(1, { engagement: { dirichlet: [2, 2, 1, 1] }, emotional: { current_state: "smug" } }),
      { ...stateRow(2), state_json: {} },
    ]);
    expect(await populationReport(context, {})).toMatchObject({
      damaged: 0,
      engagement: { tied: 1, missing: 1, inconsistent: 0, responsive: 0 },
      emotions: { other: 1, missing: 1 },
      beliefs: { mood: { players: 0, mean: null } },
      byChapter: [{ chapter: 0 }, { chapter: 1 }],
    });
  });

  test("each limit falls on its stated side", async () => {
    const { context } = await gameWith([
      stateRow(1, {
        surprise: { history: [1.99, 2, 2.99, 3], tension: 0.5 },
        recent_valences: [-1, 0, 0, 0],
      }),
      stateRow(2, {
        surprise: { history: [9, 0, 0, 0, 0, 0, 0, 0], tension: 7 },
        recent_valences: [-0.1, 1, 1],
      }),
    ]);
    const report = await populationReport(context, {});
    expect(Object.values(report.surpriseTiers).map(({ surprises }) => surprises)).toEqual([8, 2, 1]);
    expect(report).toMatchObject({ highTension: 1, overSafetyLimit: 1 });
    expect(report.measures.tension.bins.flatMap((count, bin) => (count ? [bin] : []))).toEqual([10, 19]);
  });

  test("the default window ends at old data, and a chosen one does not", async () => {
    const { context } = await gameWith([
      stateRow(1, {}, 40),
      stateRow(2, {}, 46),
      stateRow(3, {}, 48),
      stateRow(4, { archived: true }),
    ]);
    expect(await populationReport(context, {})).toMatchObject({ players: 2, active: { window: "latest" } });
    expect(await playersReport(context, { active: "latest" })).toMatchObject({ total: 2 });
    expect(await populationReport(context, { range: "7d" })).toMatchObject({
      players: 0,
      measures: { composite: { mean: null } },
      surpriseTiers: { 3: { share: null } },
    });
  });
});
