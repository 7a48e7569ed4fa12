import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { AGED_ROWS, expectMaintained } from "@/testing/aged-rows";
import { createGameDatabase, onConnection } from "@/testing/game-database";
import { postgresBinaries, startPostgres } from "@/testing/postgres-server";

const installed = existsSync(join(postgresBinaries() ?? "", "..", "lib", "pg_cron.so"));
if (!installed) console.warn("SKIPPED: the manual's pg_cron jobs, because pg_cron is not installed.");

test.runIf(installed || process.env.CI)("the manual's pg_cron jobs do what maintain does", async () => {
  const server = await startPostgres({
    fsync: "off",
    shared_preload_libraries: "pg_cron",
    "cron.database_name": "game",
    "cron.host": "127.0.0.1",
  });
  onTestFinished(server.stop);
  const { url, superuserUrl, drop } = await createGameDatabase(server.url, { name: "game" });
  onTestFinished(drop);
  // Supabase does this much for an administrator who asks for the extension.
  await onConnection(superuserUrl, "create extension pg_cron; grant usage on schema cron to game_admin");
  async function query(text) {
    const client = new pg.Client(url);
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  }

  const [, jobs] = /```sql\n(create extension[^`]+)```/.exec(readFileSync("docs/operations.md", "utf8"));
  await query(AGED_ROWS.join(";"));
  await query(jobs);

  // The shortest schedule is a minute, but a job for the next start runs at once.
  await onConnection(superuserUrl, "select cron.alter_job(jobid, schedule := '@reboot') from cron.job");
  server.restart();
  await expect
    .poll(() => query("select status from cron.job_run_details"), { timeout: 60_000 })
    .toEqual([{ status: "succeeded" }, { status: "succeeded" }]);
  await expectMaintained(query);
});
