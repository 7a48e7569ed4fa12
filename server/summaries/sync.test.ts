import { once } from "node:events";
import fc from "fast-check";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { agreementReport } from "@/server/agreement/report";
import { playerReport } from "@/server/players/report";
import { slicesDifferingFromLog } from "@/server/summaries/find-changes";
import { syncJob } from "@/server/summaries/job";
import { readStatus } from "@/server/summaries/status";
import { syncSummaries } from "@/server/summaries/sync";
import { expectDirectFigures } from "@/testing/direct-figures";
import { fillGameDatabase } from "@/testing/game-database";
import { insertAssignments, insertLog, playerId } from "@/testing/game-rows";
import { spawnCli } from "@/testing/run-cli";
import { describeOnServer, testContext, testGame, withRollups } from "@/testing/test-game";

const HOUR_MS = 3_600_000;
const hoursAgo = (hours: number) => new Date(Date.now() - hours * HOUR_MS).toISOString();
const message = (row = {}) => ({
  user_id: playerId(1),
  timestamp: hoursAgo(0),
  det_composite: 50,
  bay_composite: 53,
  ...row,
});
const turn = (context) => syncJob.run(context, new AbortController().signal);
const messagesIn = async (context, filters = {}) =>
  (await agreementReport(context, { range: "90d", ...filters })).messages;

const CHANGES = {
  backDate: (
    n,
  ) => `insert into bayesian_shadow_log (id, user_id, "timestamp", det_composite, bay_composite, chapter)
    select -1 - ${n} - 1000 * (select count(*) from bayesian_shadow_log where id < 0), id, now() - interval '${n} hours', 40, 70, 2
    from auth.users limit 1 on conflict do nothing`,
  rescore: (n) => `update bayesian_shadow_log set bay_composite = ${n % 100} where id % 50 = ${n % 50}`,
  swapScores: (n) =>
    `update bayesian_shadow_log set bay_trust = det_trust, det_trust = bay_trust where id = ${n}`,
  move: (n) =>
    `update bayesian_shadow_log set "timestamp" = "timestamp" - interval '30 hours' where id % 70 = ${n % 70}`,
  prune: (n) => `delete from bayesian_shadow_log where "timestamp" < now() - interval '${100 + n} hours'`,
  deletePlayer: (n) =>
    `delete from auth.users where id = (select id from auth.users order by id offset ${n % 20} limit 1)`,
  assignInThePast: (n) => `insert into bayesian_ab_assignments
    select id, 'control', now() - interval '${n} hours' from auth.users where id not in (select user_id from bayesian_ab_assignments) limit 1`,
};

describeOnServer("sync", () => {
  test("figures equal direct SQL after any series of changes, as the clock moves either way", async () => {
    const game = withRollups(await testGame({ SHADOWBOARD_TIME_ZONE: "America/St_Johns" }));
    await fillGameDatabase(game.url, { players: 80, rows: 2_000, seed: 0.7 });
    await game.query(`update bayesian_shadow_log set "timestamp" = now() - (now() - "timestamp") / 10`);
    const change = fc.tuple(fc.constantFrom(...Object.values(CHANGES)), fc.nat(200));
    await fc.assert(
      fc.asyncProperty(
        fc.array(change, { minLength: 1, maxLength: 3 }),
        fc.integer({ min: 0, max: 60 }),
        async (changes, hoursAhead) => {
          for (const [statement, n] of changes) await game.query(statement(n));
          const now = Date.now() + hoursAhead * HOUR_MS;
          game.context.now = () => now;
          await syncSummaries(game.context);
          expect(await slicesDifferingFromLog(game.context)).toEqual([]);
          for (const filters of [{ range: "90d" }, { range: "24h" }, { cohort: "control" }] as const)
            await expectDirectFigures(game, filters);
        },
      ),
      { numRuns: 8, endOnFailure: true },
    );
  });

  test("the running job finds a lower id that commits late, with an old timestamp", async () => {
    const game = withRollups(await testGame());
    await insertLog(game, [message()]);
    await turn(game.context);

    const slow = new pg.Client(game.url);
    await slow.connect();
    onTestFinished(() => slow.end());
    const { rows } = await slow.query("select nextval('bayesian_shadow_log_id_seq') as id");
    await insertLog(game, [message()]);
    await turn(game.context);
    expect(await messagesIn(game.context)).toBe(2);

    await insertLog(game, [message({ id: rows[0].id, timestamp: hoursAgo(200) })]);
    await turn(game.context);
    expect(await messagesIn(game.context)).toBe(3);
  });

  test("the running job notices a deletion within the hour, and an idle turn builds nothing", async () => {
    const game = withRollups(await testGame());
    await insertLog(game, [
      message({ timestamp: hoursAgo(100) }),
      message({ user_id: playerId(2), timestamp: hoursAgo(100) }),
    ]);
    await turn(game.context);
    const { revision } = await readStatus(game.context);
    await turn(game.context);
    expect((await readStatus(game.context)).revision).toBe(revision);

    await game.query("delete from auth.users where id = $1", [playerId(2)]);
    game.context.now = () => Date.now() + HOUR_MS - 60_000;
    await turn(game.context);
    expect(await messagesIn(game.context)).toBe(1);
  });

  test("a message stays in the cohort that was in force when the game overwrites or removes an assignment", async () => {
    const game = withRollups(await testGame());
    await insertLog(
      game,
      [100, 70, 69, 30, 29, 28].map((hours) => message({ timestamp: hoursAgo(hours) })),
    );
    await insertAssignments(game, [{ user_id: playerId(1), cohort: "control", assigned_at: hoursAgo(80) }]);
    await syncSummaries(game.context);
    for (const change of [
      "update bayesian_ab_assignments set cohort = 'bayesian_phase2', assigned_at = now() - interval '50 hours'",
      "update bayesian_ab_assignments set cohort = 'bayesian_phase3', phase = 3",
      "delete from bayesian_ab_assignments",
    ]) {
      await game.query(change);
      await syncSummaries(game.context);
      await game.query("insert into bayesian_shadow_log (user_id) values ($1)", [playerId(1)]);
    }
    await syncSummaries(game.context, { rebuild: true });
    const cohorts = ["unassigned", "control", "bayesian_phase2", "bayesian_phase3"];
    expect(await Promise.all(cohorts.map((cohort) => messagesIn(game.context, { cohort })))).toEqual([
      2, 2, 4, 1,
    ]);
  });

  test("a killed backfill resumes, newest days first, also beside another process and another zone", async () => {
    const game = withRollups(await testGame());
    await fillGameDatabase(game.url, { players: 200, rows: 20_000, seed: 0.5 });
    const killed = spawnCli(["sync"], { DATABASE_URL: game.url });
    await once(killed.stderr, "data");
    killed.kill("SIGKILL");
    await once(killed, "exit");

    const status = await readStatus(game.context);
    expect(status.backfill.done).toBeGreaterThan(0);
    expect(status.backfill.done).toBeLessThan(status.backfill.total);
    const [{ newest }] = await game.query(`select max("timestamp") as newest from bayesian_shadow_log`);
    expect(status.newestAt).toBe(newest.toISOString());

    const twin = await testContext({ DATABASE_URL: game.url });
    const tokyo = await testContext({ DATABASE_URL: game.url, SHADOWBOARD_TIME_ZONE: "Asia/Tokyo" });
    await Promise.all([game.context, twin, tokyo].map((context) => syncSummaries(context)));
    expect((await readStatus(game.context)).backfill).toBeNull();
    await expectDirectFigures(game, { range: "90d" });
    await expectDirectFigures({ ...game, context: tokyo }, { range: "90d" });
  });

  test("summaries of another format are never read, and the next sync replaces them", async () => {
    const game = withRollups(await testGame());
    await insertLog(game, [message({ timestamp: hoursAgo(100) })]);
    await turn(game.context);
    await game.query(
      "update shadowboard.log_sync set format = format - 1, revision = default; update shadowboard.log_slices set parquet = 'old'",
    );

    const upgraded = await testContext({ DATABASE_URL: game.url });
    expect(await agreementReport(upgraded, {})).toMatchObject({
      messages: 0,
      status: { backfill: { done: 0 } },
    });
    await turn(upgraded);
    expect(await messagesIn(upgraded)).toBe(1);
  });

  test("figures hold as a busy player's minutes become quarters, hours and a day", async () => {
    const game = withRollups(await testGame());
    const quarter = Math.floor(Date.now() / (HOUR_MS / 4)) * (HOUR_MS / 4);
    const at = (n: number) => new Date(quarter - HOUR_MS / 2 + n * 2_000).toISOString();
    // Over 255 messages, and over 655 points of difference, in one slice.
    const rows = Array.from({ length: 1_300 }, (_, n) =>
      message({
        user_id: playerId(n % 2),
        timestamp: at(n),
        chapter: 1,
        bay_composite: n % 2 ? 50.01 : 50 + (n % 50),
      }),
    );
    await insertLog(game, rows);
    for (const minutesOn of [14, 16, 75, 80 * 60]) {
      game.context.now = () => quarter + minutesOn * 60_000;
      await turn(game.context);
      expect(await slicesDifferingFromLog(game.context)).toEqual([]);
      const { agreement } = await expectDirectFigures(game, { range: "7d" });
      expect(agreement.divergentPlayers.players).toMatchObject([
        { pairs: 650, mae: 24 },
        { pairs: 650, mae: 0.01 },
      ]);
      expect((await playerReport(game.context, playerId(0))).similar.everyoneMae).toBeCloseTo(12.005);
    }
  });

  test("a log that is partitioned by month is summarised, and a dropped partition is noticed", async () => {
    const game = withRollups(await testGame());
    await fillGameDatabase(game.url, { players: 60, rows: 2_000, seed: 0.2 });
    await game.query(`
      alter table bayesian_shadow_log rename to whole;
      create table bayesian_shadow_log (like whole including defaults, primary key (id, "timestamp")) partition by range ("timestamp");
      create index on bayesian_shadow_log ("timestamp" desc);
      do $$ declare month timestamptz; begin
        for back in -1..4 loop
          month := date_trunc('month', now()) - back * interval '1 month';
          execute format('create table %I partition of bayesian_shadow_log for values from (%L) to (%L)', 'log_' || back, month, month + interval '1 month');
        end loop;
      end $$;
      insert into bayesian_shadow_log select * from whole`);
    await turn(game.context);
    await game.query(
      "insert into bayesian_shadow_log (user_id, det_composite, bay_composite) select id, 1, 9 from auth.users",
    );
    await turn(game.context);
    const before = await expectDirectFigures(game, { range: "90d" });

    await game.query("drop table log_2");
    await syncSummaries(game.context);
    expect((await expectDirectFigures(game, { range: "90d" })).agreement.messages).toBeLessThan(
      before.agreement.messages,
    );
  });
});
