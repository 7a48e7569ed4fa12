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

  test("a database from a newer release is refused", async () => {
    const game = await testGame();
    await game.query("insert into shadowboard.migrations (number, digest) values (999, '')");
    const run = await runCli(["migrate"], { DATABASE_URL: game.url });
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("newer Shadowboard") });
  });
});
