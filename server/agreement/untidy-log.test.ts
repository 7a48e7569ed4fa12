import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { parseFilters } from "@/lib/filters";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/time/units";
import { agreementReport } from "@/server/agreement/report";
import { healthReport } from "@/server/health/report";
import { latencyReport } from "@/server/latency/report";
import { allMessages, messagesReport } from "@/server/messages/report";
import { playersReport } from "@/server/players/list";
import { playerReport } from "@/server/players/report";
import { fillQueue } from "@/server/reviews/fill-queue";
import { readReviews } from "@/server/reviews/read-reviews";
import { syncSummaries } from "@/server/summaries/sync";
import { insertAssignments, insertLog, playerId } from "@/testing/game-rows";
import { describeOnServer, testGame, withRollups } from "@/testing/test-game";

const MIDNIGHT = Math.floor(Date.now() / DAY_MS) * DAY_MS;
const at = (daysAgo: number, ms = 12 * HOUR_MS) => new Date(MIDNIGHT - daysAgo * DAY_MS + ms);
const times = (length: number, row) => Array.from({ length }, (_, index) => row(index));

async function log(game, rows) {
  const plain = {
    user_id: playerId(1),
    timestamp: at(2),
    chapter: 1,
    det_composite: 40,
    bay_composite: 42,
    bayesian_latency_ms: 5,
  };
  await insertLog(
    game,
    rows.map((row) => ({ ...plain, ...row })),
  );
  await syncSummaries(game.context);
}

async function gameWith(rows) {
  const game = withRollups(await testGame());
  await log(game, rows);
  return game;
}

describeOnServer("an untidy log", () => {
  test("a retried write counts nowhere but as a repeat, across midnight, and stands once the first row goes", async () => {
    const [first, second] = [randomUUID(), randomUUID()];
    const retry = { bay_composite: 90, bayesian_latency_ms: 900 };
    const game = await gameWith([
      { message_id: first, timestamp: at(3, -MINUTE_MS) },
      { message_id: second },
      { message_id: second, timestamp: at(2, 13 * HOUR_MS + 1) },
      { message_id: second, user_id: playerId(2) },
      {},
      {},
    ]);
    const figures = async () => {
      const { messages, repeats, metrics, thresholds } = await agreementReport(game.context, {});
      return [
        messages,
        repeats,
        metrics.composite.mae,
        thresholds.premature,
        (await latencyReport(game.context, {})).max,
      ];
    };
    expect(await figures()).toEqual([6, 0, 2, 0, 5]);

    await log(game, [{ message_id: first, timestamp: at(3, 59 * MINUTE_MS), ...retry }]);
    expect(await figures()).toEqual([6, 1, 2, 0, 5]);
    expect((await messagesReport(game.context, { show: "repeats" })).messages).toMatchObject([{ id: 7 }]);
    expect((await playerReport(game.context, playerId(1), {})).metrics.composite).toMatchObject({
      pairs: 5,
      mae: 2,
    });

    await game.query("delete from bayesian_shadow_log where id = 1");
    await syncSummaries(game.context);
    expect(await figures()).toEqual([6, 0, 10, 1, 900]);
  });

  test("a column that is swapped by renaming is noticed", async () => {
    const game = await gameWith([{}, { timestamp: at(20) }]);
    await game.query(`alter table bayesian_shadow_log add corrected numeric(5, 2);
                      update bayesian_shadow_log set corrected = bay_composite - 10`);
    await syncSummaries(game.context);
    expect((await agreementReport(game.context, {})).metrics.composite.bias).toBe(2);
    await game.query(`alter table bayesian_shadow_log drop bay_composite;
                      alter table bayesian_shadow_log rename corrected to bay_composite`);
    await syncSummaries(game.context);
    expect((await agreementReport(game.context, {})).metrics.composite.bias).toBe(-8);
  });

  test("a threshold that the other scorer reached before the range is no disagreement anywhere", async () => {
    const chapterOne = (player, daysAgo, det_composite, bay_composite) =>
      times(12, (minute) => ({
        user_id: playerId(player),
        timestamp: at(daysAgo, minute * MINUTE_MS),
        det_composite,
        bay_composite,
      }));
    const game = await gameWith([
      ...[...chapterOne(1, 40, 55, 50), ...chapterOne(1, 2, 50, 56)],
      ...[...chapterOne(2, 40, 50, 55), ...chapterOne(2, 2, 56, 50)],
      ...[...chapterOne(3, 2, 50, 56), ...chapterOne(3, 1, 56, 56)],
      ...chapterOne(4, 2, 50, 56),
    ]);
    const upTo = { from: at(7).toISOString(), to: at(1, 0).toISOString() };
    expect((await agreementReport(game.context, { range: "7d" })).thresholds).toMatchObject({
      premature: 1,
      missed: 0,
    });
    expect((await agreementReport(game.context, upTo)).thresholds).toMatchObject({ premature: 2, missed: 0 });

    const { players } = await playersReport(game.context, { range: "7d", sort: "id", direction: "asc" });
    expect(players.map(({ premature, missed }) => [...premature, ...missed])).toEqual([[], [], [], [1]]);
    await fillQueue(game.context);
    const disputed = (await readReviews(game.context)).cases.filter(({ disagreement }) => disagreement);
    expect(disputed).toMatchObject([{ userId: playerId(4), disagreement: "premature" }]);
  });

  test("level traffic is level against the previous period, although this one has not ended", async () => {
    const game = await testGame();
    game.context.now = () => MIDNIGHT - DAY_MS + 9.5 * HOUR_MS;
    await log(
      game,
      times(24 * 20 + 10, (hour) => ({ timestamp: at(21, hour * HOUR_MS) })),
    );
    const today = at(1).toISOString().slice(0, 10);
    for (const [filters, messages] of [
      [{ from: today, to: today }, 10],
      [{ range: "7d" }, 178],
    ] as const) {
      const report = await agreementReport(game.context, { ...filters, compare: "previous" });
      expect([report.messages, report.previous.messages]).toEqual([messages, messages]);
    }
  });

  test("ids up to the largest bigint stay exact through every page and the download", async () => {
    const ids = [...times(2_100, (n) => String(1800000000000000001n + BigInt(n))), "9223372036854775807"];
    const game = await gameWith(ids.map((id) => ({ id })));
    const first = await messagesReport(game.context, {});
    const second = await messagesReport(game.context, { after: first.next });
    const newestFirst = ids.toReversed();
    expect([...first.messages, ...second.messages].map(({ id }) => id)).toEqual(newestFirst.slice(0, 100));
    expect([second.offset, (await messagesReport(game.context, { before: second.newer })).messages]).toEqual([
      50,
      first.messages,
    ]);

    const downloaded = [];
    for await (const page of allMessages(game.context, {})) downloaded.push(...page.map(({ id }) => id));
    expect(downloaded).toEqual(newestFirst);
    expect(ids).toContain((await latencyReport(game.context, {})).slowest[0].id);
    await log(game, [{ id: 5 }]);
    expect((await agreementReport(game.context, {})).messages).toBe(2_102);
  });

  test("250 cohorts all count, and a bias in the largest is found", async () => {
    const game = await testGame();
    const cohortOf = (player) => (player < 100 ? "large" : `small ${player % 249}`);
    await insertAssignments(
      game,
      times(600, (n) => ({ user_id: playerId(n), cohort: cohortOf(n), assigned_at: at(9) })),
    );
    await log(
      game,
      times(600, (n) => ({
        user_id: playerId(n),
        det_trust: 40,
        bay_trust: (n < 100 ? 50 : 40) + (n % 3) - 1,
      })),
    );
    const { metrics, findings, status } = await agreementReport(game.context, {});
    expect([metrics.trust.pairs, status.cohorts.length]).toEqual([600, 250]);
    expect(findings.filter(({ kind }) => kind !== "gateFailure")).toMatchObject([
      { kind: "bias", place: { metric: "trust", cohort: "large" } },
    ]);
  });

  test("paging the players shows each once while the game writes, also on another instance", async () => {
    const game = await gameWith(
      times(70, (n) => ({ user_id: playerId(n), timestamp: at(2, n * MINUTE_MS) })),
    );
    const first = await playersReport(game.context, {});
    const seen = first.players.map(({ id }) => id);
    for (const page of [2, 3]) {
      await log(
        game,
        [0, 30, 68].map((n) => ({ user_id: playerId(n + page - 2), timestamp: at(1, page * MINUTE_MS) })),
      );
      if (page === 3) game.context.memory.delete("player orders");
      seen.push(
        ...(await playersReport(game.context, { page, asOf: first.asOf })).players.map(({ id }) => id),
      );
    }
    expect(seen).toEqual(times(70, (n) => playerId(69 - n)));
  });

  test("rows from the future and from 1970 are in no recent figure, and health links to them", async () => {
    const game = await gameWith([
      {},
      { timestamp: new Date(Date.now() + 5 * MINUTE_MS) },
      { timestamp: new Date(0), chapter: 9 },
    ]);
    const { messages, trend } = await agreementReport(game.context, { range: "7d" });
    expect([messages, trend.reduce((total, point) => total + point.messages, 0)]).toEqual([1, 1]);

    const { checks } = await healthReport(game.context, "renew", {});
    const links = checks.flatMap(({ examples = [], href }) => [
      href,
      ...examples.map((example) => example.href),
    ]);
    const queries = links
      .filter(Boolean)
      .map((link) => Object.fromEntries(new URL(link, "http://localhost").searchParams));
    for (const query of queries) expect(() => parseFilters(query)).not.toThrow();
    const totals = checks
      .find(({ id }) => id === "stamps")
      .examples.map(
        async ({ href }) =>
          (
            await messagesReport(
              game.context,
              Object.fromEntries(new URL(href, "http://localhost").searchParams),
            )
          ).total,
      );
    expect(await Promise.all(totals)).toEqual([1, 1]);
  });
});
