import { expect, test } from "vitest";
import { stateFromPriors } from "@/lib/state/priors";
import { takeDueSnapshot } from "@/server/population/job";
import { recordPastSnapshot } from "@/server/population/past-snapshot";
import { populationReport } from "@/server/population/report";
import { syncSummaries } from "@/server/summaries/sync";
import { insertAssignments, insertStates, playerId } from "@/testing/game-rows";
import { stateRow } from "@/testing/state-rows";
import { describeOnServer, testContext, testGame } from "@/testing/test-game";

const joined = (player: number, updated_at: string) => ({ ...stateRow(player), updated_at });

describeOnServer("population snapshots", () => {
  test("one is taken at a day's first chance and one at its close, and a day without any is a gap", async () => {
    const zone = { SHADOWBOARD_TIME_ZONE: "America/New_York" };
    const game = await testGame(zone);
    const instances = [game.context, await testContext({ DATABASE_URL: game.url, ...zone })];
    async function runAt(time: string, { sync = true } = {}) {
      for (const context of instances) context.now = () => Date.parse(time);
      if (sync) await syncSummaries(game.context);
      await Promise.all(instances.map(takeDueSnapshot));
    }

    await insertStates(game, [joined(1, "2026-03-07T12:00Z")]);
    await runAt("2026-03-07T15:00Z");
    await insertStates(game, [joined(2, "2026-03-07T16:00Z")]);
    await insertAssignments(game, [{ user_id: playerId(2), cohort: "control" }]);
    await runAt("2026-03-07T17:00Z");
    await runAt("2026-03-08T04:50Z");
    await runAt("2026-03-08T15:00Z", { sync: false });
    await game.query("delete from auth.users where id = $1", [playerId(1)]);
    await runAt("2026-03-09T15:00Z");
    await runAt("2026-03-10T15:00Z", { sync: false });

    expect(await game.query("select id from shadowboard.population_snapshots")).toHaveLength(3);
    const playersByDay = async (filters: object) => {
      const { trend } = await populationReport(game.context, {
        from: "2026-03-07",
        to: "2026-03-09",
        ...filters,
      });
      return trend.map(({ snapshot }) => snapshot?.players ?? null);
    };
    expect(await playersByDay({})).toEqual([2, null, 1]);
    expect(await playersByDay({ cohort: "unassigned" })).toEqual([1, null, 0]);
    expect(await playersByDay({ chapter: 2 })).toEqual([0, null, 0]);
  });

  test("a past snapshot holds that week's players, outlives a rebuild, and feeds the comparison", async () => {
    const { context } = await testGame();
    const takenAt = Date.parse("2026-03-02T23:00Z");
    const player = (daysIdle: number, sections = {}) => ({
      document: { ...stateFromPriors(2, 0), ...sections },
      updatedAt: takenAt - daysIdle * 86_400_000,
      cohort: null,
    });
    const rows = (await context.engine()).reader();
    await context.db.write("test", (tx) =>
      recordPastSnapshot(tx, rows, takenAt, [player(1), player(8), player(0, { archived: true })]),
    );
    await syncSummaries(context, { rebuild: true });
    const { previousTrend } = await populationReport(context, {
      from: "2026-03-03",
      to: "2026-03-04",
      compare: "previous",
    });
    // Chapter 2's priors: 0.3 × 60 + 0.25 × 50 + 0.25 × 50 + 0.2 × 45.
    expect(previousTrend?.map(({ snapshot }) => snapshot)).toMatchObject([
      null,
      { players: 1, composite: expect.closeTo(52) },
    ]);
  });
});
