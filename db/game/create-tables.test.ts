import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { rows } from "@/db/database";
import { createGameTables } from "@/db/game/create-tables";
import { keepStateStamps } from "@/db/game/keep-stamps";
import { openContext } from "@/server/open-context";
import { readSettings } from "@/server/settings";
import { createGameDatabase } from "@/testing/game-database";
import { insertLog, insertStates, playerId } from "@/testing/game-rows";
import { describeOnServer, serverUrl, temporaryFolder, testContext, testGame } from "@/testing/test-game";

const COLUMNS = `select table_name, column_name, data_type, is_nullable, column_default
                 from information_schema.columns where table_schema = 'public' order by 1, ordinal_position`;

async function createdOnSupabase() {
  const game = await testGame();
  await game.query("drop table bayesian_states, bayesian_shadow_log, bayesian_ab_assignments");
  await game.context.db.write("test", createGameTables);
  await insertStates(game, [{ user_id: playerId(1) }, { user_id: playerId(2) }]);
  const as = (role, statement) =>
    game.context.db.write("test", async (tx) => {
      await tx.execute(sql.raw(`set local role ${role}`));
      await tx.execute(sql`select set_config('request.jwt.claim.sub', ${playerId(1)}, true)`);
      return rows(tx, sql.raw(statement));
    });
  return { game, as };
}

describeOnServer("creating the game's tables", () => {
  test("on plain Postgres, twice at once, gives the game's own columns", async () => {
    const plain = await createGameDatabase(serverUrl, { bare: true });
    onTestFinished(plain.drop);
    const { db } = await openContext(readSettings({ DATABASE_URL: plain.url }), "silent");
    onTestFinished(() => db.close());
    await Promise.all([1, 2].map(() => db.write("test", createGameTables)));
    expect(await plain.query(COLUMNS)).toEqual(await (await testGame()).query(COLUMNS));
  });

  test("leaves the tables that exist as they are", async () => {
    const game = await testGame();
    await game.query("drop table bayesian_ab_assignments");
    await game.context.db.write("test", createGameTables);
    expect(
      await game.query(
        "select tablename, rowsecurity from pg_tables where tablename ~ '_(log|assignments)$' and schemaname = 'public' order by 1",
      ),
    ).toEqual([
      { tablename: "bayesian_ab_assignments", rowsecurity: true },
      { tablename: "bayesian_shadow_log", rowsecurity: false },
    ]);
  });

  test("on Supabase, a player reads their own state and nothing else", async () => {
    const { as } = await createdOnSupabase();
    expect(await as("authenticated", "select user_id from bayesian_states")).toEqual([
      { user_id: playerId(1) },
    ]);
    for (const [role, statement] of [
      ["authenticated", "update bayesian_states set state_json = '{}'"],
      ["authenticated", "select from bayesian_shadow_log"],
      ["anon", "select from bayesian_states"],
      ["anon", "truncate bayesian_ab_assignments"],
    ]) {
      await expect(as(role, statement)).rejects.toThrow(/permission denied/);
    }
    const logged = await as(
      "service_role",
      `insert into bayesian_shadow_log (user_id) values ('${playerId(2)}') returning id::int`,
    );
    expect(logged).toEqual([{ id: 1 }]);
  });

  test("the worst rows fit, and go with their player", async () => {
    const { game } = await createdOnSupabase();
    await insertLog(game, [{ user_id: playerId(1), trust_divergence: -100, bayesian_latency_ms: 60_000 }]);
    const log = () =>
      game.query(
        "select trust_divergence::int as gap, bayesian_latency_ms::int as ms from bayesian_shadow_log",
      );
    expect(await log()).toEqual([{ gap: -100, ms: 60_000 }]);
    await game.query("delete from auth.users");
    expect(await log()).toEqual([]);
  });
});

test("the trigger stamps an update, except in a transaction that keeps the stamps", async () => {
  const { db } = await testContext({ SHADOWBOARD_DATA_DIR: temporaryFolder() });
  const archive = sql`update bayesian_states set state_json = '{"archived": true}'
                      returning version, updated_at = '2020-01-01Z' as idle`;
  const kept = await db.write("test", async (tx) => {
    await tx.execute(
      sql`insert into bayesian_states (user_id, updated_at) values (${playerId(1)}, '2020-01-01Z')`,
    );
    await keepStateStamps(tx);
    return rows(tx, archive);
  });
  expect(kept).toEqual([{ version: 1, idle: true }]);
  expect(await db.write("test", (tx) => rows(tx, archive))).toEqual([{ version: 2, idle: false }]);
});
