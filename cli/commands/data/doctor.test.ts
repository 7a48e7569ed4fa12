import { randomUUID } from "node:crypto";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { forgetPlayer } from "@/server/erasure/forget";
import { resetState } from "@/server/erasure/reset-state";
import { healthReport } from "@/server/health/report";
import { gameWithRole } from "@/testing/database-role";
import { createGameDatabase } from "@/testing/game-database";
import { insertLog, insertStates, playerId } from "@/testing/game-rows";
import { importText } from "@/testing/import-files";
import { runCli } from "@/testing/run-cli";
import { describeOnServer, serverUrl, testContext } from "@/testing/test-game";

const userId = playerId(1);

describeOnServer("doctor", () => {
  test("changes nothing, exits with 2 while the tables are unreadable, and prints SQL that cures it", async () => {
    const { game, roleUrl } = await gameWithRole();
    await insertStates(game, [{ user_id: userId }]);
    const doctor = () => runCli(["doctor", "--json"], { DATABASE_URL: roleUrl });
    const check = ({ stdout }, id) => JSON.parse(stdout).checks.find((found) => found.id === id);

    const blind = await doctor();
    expect(blind).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/lacks the permission.*Row-level security/),
    });
    await game.query(check(blind, "reading").sql + check(blind, "rowSecurity").sql);
    const reader = await doctor();
    expect([reader.code, check(reader, "writing").count]).toEqual([0, 6]);
    await game.query(check(reader, "writing").sql);
    expect(check(await doctor(), "writing").level).toBe("ok");

    await game.query(`alter table bayesian_ab_assignments enable row level security;
      create policy reader on bayesian_ab_assignments for select using (true);
      create policy server on bayesian_ab_assignments as restrictive for update using (auth.role() = 'service_role')`);
    const restricted = check(await doctor(), "writing");
    expect(restricted.summary).toContain("lacks the rights for rollouts.");
    await game.query(restricted.sql);
    expect(check(await doctor(), "writing").level).toBe("ok");
    expect(await game.query("select from pg_tables where schemaname = 'shadowboard'")).toEqual([]);
  });

  test.each([false, true])(
    "its role can do the whole job and no more (schema made before: %s)",
    async (migrated) => {
      const role = `least_${randomUUID().slice(0, 8)}`;
      const game = await createGameDatabase(serverUrl);
      onTestFinished(async () => {
        await game.drop();
        const server = new pg.Client(serverUrl);
        await server.connect();
        await server.query(`drop role ${role}`).finally(() => server.end());
      });
      await insertStates(game, [{ user_id: userId }]);
      await insertLog(game, [{ user_id: userId }]);
      await game.query(
        "alter table bayesian_shadow_log enable row level security; alter table bayesian_ab_assignments enable row level security",
      );
      if (migrated) await testContext({ DATABASE_URL: game.url });

      await game.query((await runCli(["doctor", "--role-sql", "--role", role], {})).stdout);
      await game.query(`alter role ${role} password 'test'`);
      const context = await testContext({
        DATABASE_URL: Object.assign(new URL(game.url), { username: role, password: "test" }).href,
      });

      const { checks } = await healthReport(context, "renew");
      expect(
        checks
          .filter(({ id }) => ["reading", "rowSecurity", "writing"].includes(id))
          .map(({ level }) => level),
      ).toEqual(["ok", "ok", "ok"]);
      await importText(context, "assignments", `user_id,cohort\n${userId},control`);
      await resetState(context, { userId, version: 1, chapter: 1, reason: "Test" }, "admin");
      expect(await forgetPlayer(context, { userId, reason: "Test" }, "admin")).toMatchObject({
        log: 1,
        states: 1,
        assignments: 1,
      });

      for (const statement of [
        "select from auth.users",
        "update bayesian_shadow_log set chapter = 1",
        `insert into bayesian_states (user_id) values ('${userId}')`,
        "truncate bayesian_shadow_log",
        "create table public.intruder ()",
      ]) {
        await expect(game.query(`set local role ${role}; ${statement}`)).rejects.toThrow(/permission denied/);
      }
    },
  );
});
