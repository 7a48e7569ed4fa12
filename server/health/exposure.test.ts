import { expect, test } from "vitest";
import { apiGrants } from "@/db/health/exposure";
import { checkExposure } from "@/lib/health/exposure-check";
import { insertLog, playerId } from "@/testing/game-rows";
import { describeOnServer, testGame } from "@/testing/test-game";

const [ME, OTHER] = [playerId(1), playerId(2)];
const reads = (condition) => `create policy first on bayesian_shadow_log for select using (${condition});`;

/** Only the log is open to the Data API, under row-level security. */
async function guardedLog(setUp) {
  const game = await testGame();
  await insertLog(
    game,
    [ME, OTHER].map((user_id) => ({ user_id, chapter: 1 })),
  );
  await game.query(`revoke all on bayesian_states, bayesian_ab_assignments from anon, authenticated;
                    alter table bayesian_shadow_log enable row level security; ${setUp}`);
  /** What Postgres itself gives the role, with the settings of a request to the Data API. */
  const seesOthers = (role, sub) =>
    game.context.db
      .read("test", async (tx) => {
        await tx.execute(`set local role ${role}; set local request.jwt.claim.role = '${role}';
          set local request.jwt.claim.sub = '${sub}'; set local request.jwt.claims = '{"role": "${role}"}'`);
        return (await tx.execute(`select from bayesian_shadow_log where user_id = '${OTHER}'`)).rowCount > 0;
      })
      .catch((error) => {
        expect(error.message).toContain("permission denied");
        return false;
      });
  return {
    game,
    check: async () => checkExposure(await game.context.db.read("test", apiGrants)),
    leaks: async () => (await seesOthers("anon", "")) || seesOthers("authenticated", ME),
  };
}

describeOnServer("exposure to the Data API", () => {
  test.each([
    ["critical", reads("auth.role() = 'authenticated'")],
    ["critical", reads("'anon' = (select auth.role())")],
    ["critical", reads("auth.role() in ('service_role', 'authenticated')")],
    ["critical", reads("auth.jwt() ->> 'role' <> 'anon'")],
    ["critical", reads("user_id = auth.uid() or (select auth.uid()) is not null")],
    ["critical", reads(`chapter = 1 and "timestamp" > now() - interval '7 days'`)],
    [
      "critical",
      `${reads("true")} revoke all on bayesian_shadow_log from anon, authenticated;
       grant select (user_id) on bayesian_shadow_log to public`,
    ],
    [
      "warning",
      `create function is_staff() returns boolean language sql return true; ${reads("is_staff()")}`,
    ],
  ])("is %s, until its SQL is run: %s", async (level, setUp) => {
    const { game, check, leaks } = await guardedLog(setUp);
    const found = await check();
    expect([await leaks(), found.level]).toEqual([true, level]);
    await game.query(found.sql);
    expect([await leaks(), (await check()).level]).toEqual([false, "ok"]);
  });

  test.each([
    "create policy server on bayesian_shadow_log using (auth.role() = 'service_role')",
    reads("auth.role() = 'service_role' or (select auth.uid()) = user_id"),
    reads("auth.role() = 'authenticated' and user_id::text = auth.uid()::text"),
    reads("current_user = 'a) OR (b' and false"),
    `${reads("true")} create policy mine on bayesian_shadow_log as restrictive using (user_id = auth.uid())`,
  ])("is none: %s", async (setUp) => {
    const { check, leaks } = await guardedLog(setUp);
    expect([await leaks(), (await check()).level]).toEqual([false, "ok"]);
  });
});
