import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { addPerson, listPeople } from "@/server/access/people";
import { syncSummaries } from "@/server/summaries/sync";
import { gameWithRole } from "@/testing/database-role";
import { createGameDatabase, onConnection } from "@/testing/game-database";
import { insertLog, insertStates, playerId } from "@/testing/game-rows";
import { postgresBinaries } from "@/testing/postgres-server";
import { runCli } from "@/testing/run-cli";
import { describeOnServer, serverUrl, temporaryFolder, testContext, testGame } from "@/testing/test-game";

const PAGES = readdirSync("docs", { recursive: true })
  .filter((name) => name.endsWith(".md"))
  .map((name) => readFileSync(join("docs", name), "utf8"));
const BLOCKS = PAGES.flatMap((page) => [...page.matchAll(/```sql\n([^`]+)```/g)].map(([, text]) => text));
const READER = BLOCKS.find((text) => text.startsWith("create role shadowboard "));

describeOnServer("the manual's SQL, run by an administrator who is no superuser", () => {
  // The pg_cron jobs need a server of their own, and have it in server/retention/cron.test.ts.
  test.each(BLOCKS.filter((text) => text !== READER && !text.includes("pg_cron")))("%s", async (text) => {
    const game = await testGame();
    const ran = game.query(text, text.includes("$1") ? [playerId(1)] : []).then(() => "ran");
    await expect(ran).resolves.toBe("ran");
  });

  test("the role that only reads can run every command that reads, under the game's own policies", async () => {
    const game = await createGameDatabase(serverUrl);
    onTestFinished(async () => {
      await game.drop();
      await onConnection(serverUrl, "drop role if exists shadowboard");
    });
    expect(await game.query("select rolsuper from pg_roles where rolname = current_user")).toEqual([
      { rolsuper: false },
    ]);
    await insertStates(game, [{ user_id: playerId(1) }]);
    await insertLog(game, [{ user_id: playerId(1), det_composite: 40, bay_composite: 50 }]);
    await game.query(`alter table bayesian_shadow_log enable row level security;
                      create policy server on bayesian_shadow_log using (auth.role() = 'service_role')`);
    await game.query(READER);

    const DATABASE_URL = Object.assign(new URL(game.url), {
      username: "shadowboard",
      password: "choose one",
    }).href;
    for (const command of ["sync", "doctor", "report agreement"])
      expect(await runCli(command.split(" "), { DATABASE_URL }), command).toMatchObject({ code: 0 });
    await expect(game.query("set local role shadowboard; delete from bayesian_states")).rejects.toThrow(
      /permission denied/,
    );
  });

  test.runIf(postgresBinaries())("the role's backup is restored, and stays the role's", async () => {
    const { game, role, roleUrl } = await gameWithRole();
    await game.query(`grant select on all tables in schema public to ${role}`);
    const context = await testContext({ DATABASE_URL: roleUrl });
    await addPerson(context, "test", { email: "pm@example.com", role: "admin" });
    const env = { DATABASE_URL: roleUrl, ADMIN_URL: game.url, PATH: postgresBinaries() };
    const cwd = temporaryFolder();
    const run = (program) =>
      execFileSync("/bin/sh", ["-c", new RegExp(`^${program} .*`, "m").exec(PAGES.join("\n"))[0]], {
        cwd,
        env,
      });

    run("pg_dump");
    await game.query("delete from shadowboard.people");
    run("pg_restore");
    await syncSummaries(context);
    expect(await listPeople(context)).toMatchObject([{ email: "pm@example.com" }]);
  });
});
