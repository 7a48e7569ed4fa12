import { expect, test } from "vitest";
import type { GateReport } from "@/lib/gates/report";
import { DAY_MS } from "@/lib/time/units";
import { enterCriterion } from "@/server/gates/enter-criterion";
import { gateReport } from "@/server/gates/report";
import { overviewReport } from "@/server/overview/report";
import { syncSummaries } from "@/server/summaries/sync";
import { insertLog } from "@/testing/game-rows";
import { daysBefore, entry, PM, scoredRows } from "@/testing/gate-games";
import { runCli } from "@/testing/run-cli";
import { describeOnServer, testGame } from "@/testing/test-game";

const verdicts = ({ criteria }: GateReport) =>
  Object.fromEntries(criteria.map(({ id, verdict }) => [id, verdict]));
const useful = (value: number | null) => entry("useful_for_debugging", value);

/** Each chapter tells another story: sound, broken, on the limits, too few players, and empty. */
async function fiveChapters() {
  const game = await testGame();
  const days = daysBefore(Date.now(), 28);
  await insertLog(game, [
    ...scoredRows(days),
    ...scoredRows(days.slice(-1), {
      chapter: 2,
      latency: 15,
      difference: (player) => (player % 2 ? 45 : -9),
    }),
    ...scoredRows(days.slice(-1), { chapter: 3, difference: (player) => [10, 0, -10, 0][player % 4]! }),
    ...scoredRows(days.slice(-1), { chapter: 4, players: 29 }),
  ]);
  await syncSummaries(game.context);
  return game;
}

describeOnServer("gate 1", () => {
  test("each measured criterion can pass, fail and be undecided", async () => {
    const { context } = await fiveChapters();
    const [sound, broken, borderline, few, empty] = await Promise.all(
      ([1, 2, 3, 4, 5] as const).map((chapter) => gateReport(context, 1, { chapter })),
    );
    const all = (verdict: string) => ({ pearson: verdict, mae: verdict, premature: verdict, p99: verdict });

    expect(verdicts(sound!)).toMatchObject(all("pass"));
    expect(verdicts(broken!)).toMatchObject(all("fail"));
    expect(verdicts(empty!)).toMatchObject(all("undecided"));
    expect(verdicts(borderline!)).toMatchObject({ pearson: "undecided", mae: "undecided" });
    // Odd players score 11 to 49, and those from 15 on reach chapter 2's threshold of 60 with 45 more.
    expect(broken!.criteria.map(({ value }) => value).slice(1, 4)).toEqual([27, 18, 15]);
    expect(broken!.verdict).toBe("fail");
    expect(few!.criteria[1]).toMatchObject({
      value: 1,
      verdict: "undecided",
      needed: "Needs 30 players, has 29.",
    });
    expect(empty!.criteria.map(({ value }) => value)).toEqual([null, null, null, null, null]);
  });

  test("passes only with the entered criterion and 28 days that hold data", async () => {
    const game = await fiveChapters();
    const verdict = async (filters = {}) =>
      (await gateReport(game.context, 1, { chapter: 1, ...filters })).verdict;
    expect(await verdict()).toBe("undecided");
    await enterCriterion(game.context, PM, useful(0));
    await expect(enterCriterion(game.context, PM, useful(1))).rejects.toThrow(/changed this entry meanwhile/);
    expect(await verdict()).toBe("fail");
    await enterCriterion(game.context, PM, { ...useful(null), basedOn: 0 });
    expect(await verdict()).toBe("undecided");
    await enterCriterion(game.context, PM, useful(1));
    expect(await verdict()).toBe("pass");
    expect((await gateReport(game.context, 1, { chapter: 1, range: "7d" })).answer).toBe(
      "Gate 1 is undecided: it needs a range of 28 days or more.",
    );

    await game.query(`delete from bayesian_shadow_log where "timestamp"::date = $1::timestamptz::date`, [
      new Date(Date.now() - 10 * DAY_MS),
    ]);
    await insertLog(game, scoredRows([Date.now()]));
    await syncSummaries(game.context);
    const wide = await gateReport(game.context, 1, { chapter: 1, range: "90d" });
    expect(wide).toMatchObject({ verdict: "undecided", duration: { days: 27, required: 28, met: false } });
    expect(wide.answer).toBe("Gate 1 is undecided: it needs 1 more day of data.");
  });

  test("has no verdict while a stretch of the log awaits its summary", async () => {
    const game = await fiveChapters();
    await game.query("insert into shadowboard.stale_slices values ($1)", [Date.now() - 40 * DAY_MS]);
    const report = await gateReport(game.context, 1, { chapter: 2 });
    expect(new Set([report.verdict, ...Object.values(verdicts(report))])).toEqual(new Set(["undecided"]));
  });

  test("the overview and the command give the page's verdict, and the exit code says which", async () => {
    const { context, url } = await fiveChapters();
    await enterCriterion(context, PM, useful(1));
    for (const [chapter, code] of [
      [1, 0],
      [2, 1],
      [3, 3],
    ] as const) {
      const { verdict, criteria } = await gateReport(context, 1, { chapter });
      for (const metric of [undefined, "trust"] as const)
        expect((await overviewReport(context, { chapter, metric })).gate).toMatchObject({
          verdict,
          criteria,
        });
      const run = await runCli(["gate", "1", "--chapter", String(chapter), "--json"], { DATABASE_URL: url });
      expect(run.code).toBe(code);
      expect(JSON.parse(run.stdout)).toMatchObject(JSON.parse(JSON.stringify({ verdict, criteria })));
    }
    const refused = await runCli(["gate", "5"], { DATABASE_URL: url });
    expect(refused).toEqual({ code: 2, stdout: "", stderr: "error: The gate must be one of 1, 2, 3, 4.\n" });
  });
});
