import { expect, onTestFinished, test } from "vitest";
import { gameWithRole } from "@/testing/database-role";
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

  test.each([false, true])(
    "a role without our schema is told the SQL that hands it over (made before: %s)",
    async (made) => {
      const { game, role, roleUrl } = await gameWithRole();
      await game.query(`drop schema shadowboard; revoke ${role} from game_admin`);
      if (made) await runCli(["migrate"], { DATABASE_URL: game.url });
      const migrate = () => runCli(["migrate"], { DATABASE_URL: roleUrl });
      await game.query((await migrate()).stderr.split("As an administrator, run:")[1]);
      expect(await migrate()).toMatchObject({ code: 0 });
    },
  );

  test("an administrator's run leaves our tables to the schema's owner, and the game's to the administrator", async () => {
    const { game, role } = await gameWithRole({ bare: true });
    await runCli(["migrate", "--game-tables"], { DATABASE_URL: game.url });
    expect(
      await game.query(
        "select distinct schemaname, tableowner from pg_tables where schemaname in ('public', 'shadowboard') order by 1",
      ),
    ).toEqual([
      { schemaname: "public", tableowner: "game_admin" },
      { schemaname: "shadowboard", tableowner: role },
    ]);
  });

  test("a database from a newer release is refused", async () => {
    const game = await testGame();
    await game.query("insert into shadowboard.migrations (number, digest) values (999, '')");
    const run = await runCli(["migrate"], { DATABASE_URL: game.url });
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("newer Shadowboard") });
  });
});
