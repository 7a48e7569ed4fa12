import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { agreementReport } from "@/server/agreement/report";
import { forgetPlayer } from "@/server/erasure/forget";
import { openContext } from "@/server/open-context";
import { readSettings } from "@/server/settings";
import { syncSummaries } from "@/server/summaries/sync";
import { expectDirectFigures } from "@/testing/direct-figures";
import { fillGameDatabase } from "@/testing/game-database";
import { runCli } from "@/testing/run-cli";
import { describeOnServer, temporaryFolder, testContext, testGame, withRollups } from "@/testing/test-game";
import { currentCopy } from "./current";

async function filledGame() {
  const SHADOWBOARD_DATA_DIR = temporaryFolder();
  const game = withRollups(await testGame({ SHADOWBOARD_DATA_DIR }));
  await fillGameDatabase(game.url, { players: 40, rows: 1_500, seed: 0.2 });
  await syncSummaries(game.context);
  await currentCopy(game.context);
  const root = join(SHADOWBOARD_DATA_DIR, "copies");
  const files = () =>
    readdirSync(root, { recursive: true })
      .filter((name) => name.includes("duckdb"))
      .map((name) => join(root, name));
  return { game, root, files, environment: { DATABASE_URL: game.url, SHADOWBOARD_DATA_DIR } };
}

/** Leaves a second copy on disk that no process holds. */
async function leaveIdleCopy(environment) {
  const context = await openContext(readSettings(environment), "silent");
  await currentCopy(context);
  await context.close();
}

describeOnServer("a process's copy", () => {
  test("is private, and a command beside the server gives the same figures from one of its own", async () => {
    const { game, root, environment } = await filledGame();
    const { stdout } = await runCli(["report", "agreement", "--json", "--mood", "content"], environment);
    const { metrics } = await agreementReport(game.context, { mood: "content" });
    expect(metrics.composite.pairs).toBeGreaterThan(0);
    expect(JSON.parse(stdout).metrics).toEqual(metrics);
    expect([readdirSync(root).length, statSync(root).mode & 0o777]).toEqual([2, 0o700]);
  });

  test("catches up with what changed while it lay idle, and is made again if its file is ruined", async () => {
    const { game, files, environment } = await filledGame();
    const own = files();
    await leaveIdleCopy(environment);
    await game.query(`update bayesian_shadow_log set bay_composite = 1 where id % 50 = 0;
                      delete from auth.users where id::text < '2'`);
    await syncSummaries(game.context);
    const reopened = await openContext(readSettings(environment), "silent");
    await expectDirectFigures({ ...game, context: reopened }, { range: "90d" });
    await reopened.close();

    for (const path of files().filter((each) => !own.includes(each)))
      writeFileSync(path, "ruined".repeat(9_999));
    await expectDirectFigures({ ...game, context: await testContext(environment) }, { range: "90d" });
  });

  test("lets go of a forgotten player, and so do idle copies", async () => {
    const { game, files, environment } = await filledGame();
    const own = files();
    await leaveIdleCopy(environment);
    const [{ user_id: userId }] = await game.query("select user_id from bayesian_ab_assignments limit 1");
    const mentions = async () => {
      const { rows } = await currentCopy(game.context);
      return rows(sql`select count(*) as rows from (
        select userId from directory union all select userId from players union all select userId from assignments)
        where userId = ${userId}`);
    };
    expect(await mentions()).toEqual([{ rows: 3 }]);

    await forgetPlayer(game.context, { userId, reason: "Asked to" }, "test");
    await syncSummaries(game.context);
    expect(await mentions()).toEqual([{ rows: 0 }]);
    expect(own).toEqual(expect.arrayContaining(files()));
    await expectDirectFigures(game, { range: "90d" });

    // DuckDB stores an id as a little-endian number, with its first bit flipped.
    const lastBytes = Buffer.from(userId.replaceAll("-", "").slice(16), "hex").reverse();
    expect(files().filter((path) => readFileSync(path).includes(lastBytes))).toEqual([]);
  });
});
