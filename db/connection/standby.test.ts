import { sql } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { connectToServer } from "@/db/connection/server";
import { onlyRow } from "@/db/database";
import { exportTable, planExport } from "@/server/export/export-table";
import { createGameDatabase, type GameDatabase } from "@/testing/game-database";
import { type PostgresServer, postgresBinaries, startPostgres } from "@/testing/postgres-server";
import { addPlayers, playerIds, steering } from "@/testing/rollout-game";
import { runCli } from "@/testing/run-cli";
import { halt, startStandby } from "@/testing/standby";
import { testContext } from "@/testing/test-game";

const PATIENTLY = { timeout: 60_000 };

const place = async (tx) =>
  (await onlyRow(tx, sql`select pg_is_in_recovery() as standby`)).standby ? "standby" : "primary";

describe.skipIf(!postgresBinaries())("with a streaming standby", () => {
  let primary: PostgresServer, standby: PostgresServer, game: GameDatabase, replicaUrl: string;
  const onStandby = (statement) => standby.run("psql", "-Xc", statement, standby.url);
  const instance = () => testContext({ DATABASE_URL: game.url, DATABASE_REPLICA_URL: replicaUrl });

  function open(url = replicaUrl) {
    const problems = [];
    const db = connectToServer(game.url, url, vi.fn(), (problem) => problems.push(problem));
    onTestFinished(db.close);
    return { db, problems };
  }
  const whenCaughtUp = () => expect.poll(() => open().db.scan("test", place), PATIENTLY).toBe("standby");

  beforeAll(async () => {
    primary = await startPostgres({ fsync: "off", autovacuum: "off" });
    game = await createGameDatabase(primary.url);
    await addPlayers(game, playerIds(1, 40));
    standby = await startStandby(primary);
    replicaUrl = Object.assign(new URL(game.url), { port: standby.port }).href;
    return () => standby.stop();
  });
  afterAll(() => primary.stop());

  test("scans go there, and everything else to the primary", async () => {
    await whenCaughtUp();
    const { db } = open();
    const places = await Promise.all([db.scan, db.read, db.write].map((run) => run("test", place)));
    expect(places).toEqual(["standby", "primary", "primary"]);
  });

  test("with replay paused, a PM's change shows at once, also on another instance", async () => {
    const [mine, other] = [await instance(), await instance()];
    await whenCaughtUp();
    onStandby("select pg_wal_replay_pause()");
    onTestFinished(() => onStandby("select pg_wal_replay_resume()"));
    await steering(mine, 2).launch();

    const { arms } = await steering(other, 2).report();
    expect(arms.reduce((sum, { players }) => sum + players, 0)).toBe(40);
    let file = "";
    for await (const text of exportTable(other, planExport(other, { table: "assignments", format: "json" })))
      file += text;
    expect(JSON.parse(file).map((row) => row.user_id)).toEqual(playerIds(1, 40));
  });

  test("a query that replay cancels says so, and the next try goes to the primary", async () => {
    await game.query("create table contested ()");
    await whenCaughtUp();
    const { db, problems } = open();
    const cancelled = db.scan("test", async (tx) => {
      await tx.execute("select from contested");
      await Promise.all([tx.execute("select pg_sleep(14)"), game.query("drop table contested")]);
    });
    await expect(cancelled).rejects.toThrow("The standby broke off this read");
    expect(problems).toEqual([expect.stringContaining("conflict with recovery")]);
    expect(await db.scan("test", place)).toBe("primary");
  });

  test("a query past its time limit there does not send the next to the primary", async () => {
    await whenCaughtUp();
    const { db, problems } = open();
    const slow = db.scan("test", (tx) => tx.execute("select pg_sleep(30)"), { timeoutMs: 500 });
    await expect(slow).rejects.toThrow(/past its time limit/);
    expect(problems).toEqual([]);
  });

  test.each(["migrate", "doctor"])("%s explains a standby given as DATABASE_URL", async (command) => {
    await whenCaughtUp();
    expect(await runCli([command], { DATABASE_URL: replicaUrl })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("a standby goes in DATABASE_REPLICA_URL"),
    });
  });

  test("a server that is no standby is not trusted to be up to date", async () => {
    const { db, problems } = open(primary.url);
    await db.scan("test", (tx) => tx.execute("select from bayesian_shadow_log"));
    expect(problems).toEqual(["DATABASE_REPLICA_URL does not name a streaming standby."]);
  });

  test("while it is down the primary answers, and it is used again when it is back", async () => {
    const { db, problems } = open();
    halt(standby);
    try {
      expect([await db.scan("test", place), await db.scan("test", place)]).toEqual(["primary", "primary"]);
      expect(problems).toEqual([expect.stringMatching(/Cannot reach.*DATABASE_REPLICA_URL/)]);
    } finally {
      standby.restart();
    }
    await whenCaughtUp();
    const later = vi.spyOn(performance, "now").mockReturnValue(performance.now() + 15_000);
    onTestFinished(() => later.mockRestore());
    expect(await db.scan("test", place)).toBe("standby");
  });
});
