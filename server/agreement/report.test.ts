import { expect, test } from "vitest";
import { agreementReport } from "@/server/agreement/report";
import { latencyReport } from "@/server/latency/report";
import { messagesReport } from "@/server/messages/report";
import { playersReport } from "@/server/players/list";
import { syncSummaries } from "@/server/summaries/sync";
import { expectDirectFigures } from "@/testing/direct-figures";
import { fillGameDatabase } from "@/testing/game-database";
import { daysAgo, insertLog, playerId } from "@/testing/game-rows";
import { runCli } from "@/testing/run-cli";
import { describeOnServer, testGame, withRollups } from "@/testing/test-game";

const day = (ago: number) => daysAgo(ago).slice(0, 10);

async function synced(rows: Record<string, unknown>[], environment = {}) {
  const game = await testGame(environment);
  await insertLog(
    game,
    rows.map((row) => ({
      user_id: playerId(1),
      timestamp: daysAgo(0),
      det_composite: 50,
      bay_composite: 52,
      ...row,
    })),
  );
  await syncSummaries(game.context);
  return game;
}

describeOnServer("agreement and latency", () => {
  test.each(["UTC", "Asia/Kathmandu"])("equal direct SQL on the workload, in %s", async (zone) => {
    const game = withRollups(await testGame({ SHADOWBOARD_TIME_ZONE: zone }));
    await fillGameDatabase(game.url, { players: 300, rows: 20_000, seed: 0.3 });
    await game.query(`
      update bayesian_shadow_log set bay_trust = 'NaN', bayesian_latency_ms = null where id % 97 = 0;
      update bayesian_shadow_log set det_composite = 100.01, chapter = 9, bayesian_latency_ms = -1 where id % 89 = 0;
      update bayesian_shadow_log set det_composite = 0, bay_composite = 100, total_messages = null where id % 997 = 0`);
    await syncSummaries(game.context);

    const { agreement } = await expectDirectFigures(game, { range: "90d" });
    expect(agreement.messages).toBe(
      (await game.query("select count(*)::int from bayesian_shadow_log"))[0].count,
    );
    await game.query("delete from auth.users where id in (select id from auth.users limit 3)");
    await syncSummaries(game.context);
    await expectDirectFigures(game, { range: "90d" });
    await expectDirectFigures(game, { range: "24h" });
    await expectDirectFigures(game, { chapter: 2, cohort: "control", metric: "trust" });
    await expectDirectFigures(game, { from: day(50), to: day(33), cohort: "unassigned" });
    await expectDirectFigures(game, { from: day(20), to: day(19) });
    await expectDirectFigures(game, { from: day(60), to: day(3), metric: "passion" });
  });

  test("days follow the reporting zone across a clock change", async () => {
    const times = ["2026-03-08T04:30Z", "2026-03-08T05:30Z", "2026-03-09T03:30Z", "2026-03-09T04:30Z"];
    const { context } = await synced(
      times.map((timestamp) => ({ timestamp })),
      { SHADOWBOARD_TIME_ZONE: "America/New_York" },
    );
    const { trend } = await agreementReport(context, { from: "2026-03-07", to: "2026-03-09" });
    expect(trend.map(({ bucket, pairs }) => [bucket, pairs])).toEqual([
      ["2026-03-07", 1],
      ["2026-03-08", 2],
      ["2026-03-09", 1],
    ]);

    const hours = (await agreementReport(context, { from: "2026-03-08", to: "2026-03-08" })).trend;
    expect(hours).toHaveLength(23);
    expect(hours.filter(({ pairs }) => pairs > 0).map(({ bucket }) => bucket)).toEqual([
      "2026-03-08T00:00:00-05:00",
      "2026-03-08T23:00:00-04:00",
    ]);
  });

  test("only today is partial, and a day without data is a gap", async () => {
    const { context } = await synced([{ timestamp: daysAgo(3) }, { timestamp: daysAgo(1) }, {}]);
    const ended = await agreementReport(context, { from: day(3), to: day(1) });
    expect(ended.trend.map(({ mae, partial }) => [mae, partial])).toEqual([
      [2, false],
      [null, false],
      [2, false],
    ]);
    const { trend } = await agreementReport(context, { range: "7d" });
    expect(trend.filter(({ partial }) => partial).map(({ bucket }) => bucket)).toEqual([day(0)]);
  });

  test("percentiles merge across days, and the maximum shows", async () => {
    const quick = Array.from({ length: 99 }, () => ({ timestamp: daysAgo(3), bayesian_latency_ms: 1 }));
    const { context } = await synced([...quick, { timestamp: daysAgo(2), bayesian_latency_ms: 1000 }]);
    const report = await latencyReport(context, {});
    expect(report).toMatchObject({ count: 100, p90: 1, p99: 1, max: 1000 });
    expect(report.histogram.filter(({ count }) => count > 0)).toEqual([
      { from: 1, to: 1.1, count: 99 },
      { from: 1000, to: 1100, count: 1 },
    ]);
  });

  test("an empty column says so, and scores are numbers", async () => {
    const { context } = await synced(
      [9, 10, 100].map((score) => ({
        det_composite: 0,
        bay_composite: score,
        det_trust: 5,
        bay_trust: null,
      })),
    );
    const { metrics, histogram } = await agreementReport(context, {});
    expect(metrics.trust).toMatchObject({
      pairs: 0,
      excluded: 3,
      bias: null,
      limits: null,
      reasons: { bias: "no message has both scores" },
    });
    expect(metrics.composite).toMatchObject({
      bias: expect.closeTo(39.67, 2),
      pearson: null,
      intervals: { bias: null },
      reasons: { bias: "needs 30 players, has 1", pearson: "no variance" },
    });
    expect(histogram.filter(({ pairs }) => pairs > 0).map(({ from }) => from)).toEqual([9, 10, 99]);
  });

  test.each([29, 30])("%i players", async (players) => {
    const { context } = await synced(
      Array.from({ length: players }, (_, n) => ({ user_id: playerId(n), bay_composite: 40 + n })),
    );
    expect((await agreementReport(context, {})).metrics.composite.intervals.bias === null).toBe(players < 30);
  });

  test("the default range ends at old data, and a chosen one does not", async () => {
    const { context } = await synced([
      { timestamp: daysAgo(60) },
      { timestamp: daysAgo(-400) },
      { timestamp: "infinity" },
    ]);
    expect(await agreementReport(context, {})).toMatchObject({
      messages: 1,
      period: { to: day(60), endsAtNewestData: true },
    });
    expect(await agreementReport(context, { range: "28d" })).toMatchObject({
      messages: 0,
      period: { endsAtNewestData: false },
    });
  });

  test("the previous period is as long, and ends the day before", async () => {
    const { context } = await synced([4, 5, 6, 7, 9, 10].map((ago) => ({ timestamp: daysAgo(ago) })));
    const report = await agreementReport(context, { from: day(6), to: day(4), compare: "previous" });
    expect(report).toMatchObject({
      messages: 3,
      previous: { messages: 2, period: { from: day(9), to: day(7) } },
    });
    const filters = { from: day(6), to: day(4), compare: "previous" };
    expect(await messagesReport(context, filters)).toMatchObject({
      total: 3,
      answer: "3 messages. The period before had 2.",
    });
    expect(await playersReport(context, { ...filters, minPairs: "3" })).toMatchObject({
      total: 1,
      previous: { total: 0 },
    });
  });

  test("the period before the last 24 hours is the 25 hours before them", async () => {
    const { context } = await synced([1, 26, 48, 52].map((hours) => ({ timestamp: daysAgo(hours / 24) })));
    const { previous, period } = await agreementReport(context, { range: "24h", compare: "previous" });
    expect(previous).toMatchObject({ messages: 2, period: { start: period.start - 25 * 3_600_000 } });
    expect(previous.trend).toHaveLength(25);
  });

  test("the command prints the same report, and refuses a bad filter", async () => {
    const game = await synced([{ bayesian_latency_ms: 7.25 }]);
    const run = (...args: string[]) => runCli(["report", ...args], { DATABASE_URL: game.url });
    expect(JSON.parse((await run("agreement", "--json")).stdout).metrics).toEqual(
      (await agreementReport(game.context, {})).metrics,
    );
    expect((await run("agreement")).stdout).toContain("2.0 points apart");
    expect((await run("latency", "--range", "7D")).stdout).toContain("7.3 ms");
    expect(await run("latency", "--chapter", "6")).toEqual({
      code: 2,
      stdout: "",
      stderr: "error: chapter must be one of 1, 2, 3, 4, 5, 0.\n",
    });
  });
});
