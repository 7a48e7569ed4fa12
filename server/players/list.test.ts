import fc from "fast-check";
import { expect, test } from "vitest";
import { isUserError } from "@/lib/errors";
import { SORTS } from "@/lib/players/selection";
import { playersReport } from "@/server/players/list";
import { syncSummaries } from "@/server/summaries/sync";
import { fillGameDatabase } from "@/testing/game-database";
import { daysAgo, insertAssignments, insertLog, insertStates, playerId } from "@/testing/game-rows";
import { stateRow } from "@/testing/state-rows";
import { describeOnServer, testGame, withRollups } from "@/testing/test-game";

const ABCD = "abcdef12-3456-4789-8abc-def123456789";

async function smallGame() {
  const game = withRollups(await testGame());
  await insertStates(game, [
    stateRow(1, { meta: { chapter: 3 } }),
    { ...stateRow(0, { skip: 4 }), user_id: ABCD },
  ]);
  await insertLog(
    game,
    [1, 2].map((n) => ({ user_id: playerId(n), timestamp: daysAgo(5), chapter: 2 })),
  );
  await insertAssignments(game, [{ user_id: playerId(1), cohort: "control", assigned_at: daysAgo(1) }]);
  await syncSummaries(game.context);
  const ids = async (query: Record<string, string>) =>
    (await playersReport(game.context, { sort: "id", direction: "asc", ...query })).players.map(
      ({ id }) => id,
    );
  return { ...game, ids };
}

describeOnServer("the list of players", () => {
  test("ranks, pages and counts as direct SQL does on the workload", async () => {
    const game = await testGame();
    await fillGameDatabase(game.url, { players: 300, rows: 15_000, seed: 0.4 });
    await syncSummaries(game.context);

    const ranked = await game.query(`
      select user_id as id, count(*)::int as pairs, avg(abs(bay_trust - det_trust))::float8 as mae from bayesian_shadow_log
      where chapter = 2 and total_messages between 11 and 50 group by 1
      having count(*) >= 5 and avg(abs(bay_trust - det_trust)) >= 2 order by 3 desc, 1`);
    const query = {
      range: "90d",
      chapter: "2",
      experience: "11-50",
      metric: "trust",
      minPairs: "5",
      minMae: "2",
    };
    const second = await playersReport(game.context, { ...query, sort: "mae", page: "2" });
    expect(ranked.length).toBeGreaterThan(30);
    expect(second.total).toBe(ranked.length);
    expect(second.players).toMatchObject(
      ranked.slice(25, 50).map((row) => ({ ...row, mae: expect.closeTo(row.mae, 9) })),
    );

    const [premature] = await game.query(`
      select count(distinct user_id)::int as total, count(*)::int as "playerChapters" from (
        select user_id from bayesian_shadow_log group by user_id, chapter
        having max(bay_composite) >= 50 + 5 * chapter and max(det_composite) < 50 + 5 * chapter) cases`);
    expect(premature?.total).toBeGreaterThan(3);
    expect(await playersReport(game.context, { range: "90d", threshold: "premature" })).toMatchObject({
      ...premature,
    });

    const orders = {
      chapter: "state_json #> '{meta,chapter}'",
      mood: "state_json #>> '{emotional,current_state}'",
      cohort: "coalesce(cohort, 'unassigned')",
      tension: "state_json #> '{surprise,tension}'",
      last: "(select max(timestamp) from bayesian_shadow_log log where log.user_id = state.user_id)",
    };
    for (const [sort, order] of Object.entries(orders)) {
      const direct = await game.query(`select user_id as id from bayesian_states state
        left join bayesian_ab_assignments using (user_id) order by ${order}, user_id offset 100 limit 25`);
      expect(
        (await playersReport(game.context, { sort, direction: "asc", page: "5" })).players,
      ).toMatchObject(direct);
    }
  });

  test("chapter and cohort are those of the messages, unless asked at present", async () => {
    const { ids } = await smallGame();
    expect(await ids({ chapter: "2" })).toEqual([playerId(1), playerId(2)]);
    expect(await ids({ cohort: "control" })).toEqual([]);
    expect(await ids({ chapter: "2", at: "present" })).toEqual([]);
    expect(await ids({ chapter: "3", cohort: "control", at: "present" })).toEqual([playerId(1)]);
  });

  test("finds part of an id in any case, those without a state or a log, and nobody who is gone", async () => {
    const { ids, query, context } = await smallGame();
    for (const q of ["ABCDEF", " ef12-34 ", "EF123456", ABCD.toUpperCase()])
      expect(await ids({ q })).toEqual([ABCD]);
    expect(await ids({ state: "missing" })).toEqual([playerId(2)]);
    expect(await ids({ state: "damaged" })).toEqual([ABCD]);
    expect(await ids({ mood: "content" })).toEqual([playerId(1), ABCD]);
    await query("delete from auth.users where id <> $1", [ABCD]);
    await syncSummaries(context);
    expect(await ids({})).toEqual([ABCD]);
  });

  test("any query gets a list or a message", async () => {
    const { context } = await smallGame();
    const names = [
      "q",
      "sort",
      "page",
      "bin",
      "measure",
      "minMae",
      "minPairs",
      "tier",
      "state",
      "active",
      "phase",
    ];
    const value = fc.oneof(
      fc.string(),
      fc.constantFrom(...SORTS, "0", "1", "-1", "1e9", "NaN", "(", "latest"),
    );
    await fc.assert(
      fc.asyncProperty(fc.dictionary(fc.constantFrom(...names), value, { maxKeys: 2 }), async (query) => {
        const outcome = await playersReport(context, query).then(({ total }) => total <= 3, isUserError);
        expect(outcome).toBe(true);
      }),
    );
  });
});
