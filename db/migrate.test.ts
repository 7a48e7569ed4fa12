import { expect, onTestFinished, test } from "vitest";
import { createGameDatabase } from "@/testing/game-database";
import { runCli } from "@/testing/run-cli";
import { describeOnServer, serverUrl, testGame } from "@/testing/test-game";

describeOnServer("migrate", () => {
  test("two processes at once apply each migration once", async () => {
    const game = await createGameDatabase(serverUrl);
    onTestFinished(game.drop);
    const runs = await Promise.all([1, 2].map(() => runCli(["migrate"], { DATABASE_URL: game.url })));
    expect(runs.map((run) => run.code)).toEqual([0, 0]);
    expect(runs.filter((run) => run.stdout.includes("applied: 0."))).toHaveLength(1);
  });

  test("every table has a primary key, without which a publication forbids updates and deletes", async () => {
    const game = await testGame();
    const tables = await game.query(
      `select relname, exists (select from pg_index where indrelid = pg_class.oid and indisprimary) as keyed
       from pg_class where relnamespace = 'shadowboard'::regnamespace and relkind in ('r', 'p')`,
    );
    expect(tables).toContainEqual({ relname: "password_attempts", keyed: true });
    expect(tables.filter(({ keyed }) => !keyed)).toEqual([]);
  });

  test("a database from a newer release is refused", async () => {
    const game = await testGame();
    await game.query("insert into shadowboard.migrations (number, digest) values (999, '')");
    const run = await runCli(["migrate"], { DATABASE_URL: game.url });
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("newer Shadowboard") });
  });
});
