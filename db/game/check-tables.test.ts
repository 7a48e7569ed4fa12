import { expect, onTestFinished, test } from "vitest";
import { checkGameTables, gameTableProblems } from "@/db/game/check-tables";
import { openContext } from "@/server/open-context";
import { prepareDatabase } from "@/server/prepare-database";
import { readSettings } from "@/server/settings";
import { gameWithRole } from "@/testing/database-role";
import { insertAssignments, insertLog, insertStates, playerId } from "@/testing/game-rows";
import { runCli } from "@/testing/run-cli";
import { describeOnServer } from "@/testing/test-game";

/** The role may read everything, unless `setUp` then spoils that. */
async function attach(setUp = "", { rows = true } = {}) {
  const { game, role, roleUrl } = await gameWithRole();
  if (rows) {
    await insertStates(game, [{ user_id: playerId(1) }, { user_id: playerId(2) }]);
    await insertLog(
      game,
      [1, 2].map((chapter) => ({ user_id: playerId(1), chapter })),
    );
    await insertAssignments(game, [{ user_id: playerId(1), cohort: "control" }]);
  }
  await game.query(
    `grant select on all tables in schema public to ROLE;
     create policy reader on bayesian_states for select to ROLE using (true); ${setUp}`.replaceAll(
      "ROLE",
      role,
    ),
  );
  const connect = async () => {
    const context = await openContext(readSettings({ DATABASE_URL: roleUrl }), "silent");
    onTestFinished(() => context.close());
    return context;
  };
  const statesSeen = async () =>
    (await (await connect()).db.read("test", (tx) => tx.execute("select xmin from bayesian_states")))
      .rowCount;
  return {
    game,
    connect,
    statesSeen,
    problems: async () => (await connect()).db.read("test", gameTableProblems),
  };
}

const NO_POLICY = "drop policy reader on bayesian_states;";
const SECURE_LOG = "alter table bayesian_shadow_log enable row level security;";

describeOnServer("checking the game's tables", () => {
  test.each([
    ["a role that only reads them and owns our schema", ""],
    [
      "a policy on the role's name",
      `${NO_POLICY} create policy named on bayesian_states using (current_user = 'ROLE')`,
    ],
    [
      "the game's policies on auth.role(), which the role may not name",
      `create policy a_server on bayesian_states using (auth.role() = 'service_role');
       create policy no_strangers on bayesian_states as restrictive using (auth.role() is distinct from 'anon')`,
    ],
    [
      "one policy for the game's server, its players and the role",
      `${NO_POLICY} create policy everyone on bayesian_states
         using (auth.role() = 'service_role' or user_id = auth.uid() or current_user = 'ROLE')`,
    ],
    [
      "a restriction on other roles",
      "create policy few on bayesian_states as restrictive to anon using (false)",
    ],
  ])("accepts %s", async (_, setUp) => {
    const { connect, problems, statesSeen } = await attach(setUp);
    await prepareDatabase(await connect());
    expect(await problems()).toEqual([]);
    expect(await statesSeen()).toBe(2);
  });

  test.each([
    ["hidden-rows", "bayesian_states", NO_POLICY],
    [
      "hidden-rows",
      "bayesian_states",
      `${NO_POLICY} create policy server on bayesian_states using (auth.role() = 'service_role')`,
    ],
    [
      "hidden-rows",
      "bayesian_states",
      `${NO_POLICY} create policy server on bayesian_states as restrictive using (auth.role() = 'service_role')`,
    ],
    [
      "missing-right",
      "bayesian_states",
      `revoke select on bayesian_states from ROLE;
       grant select (user_id, state_json, version, created_at, updated_at) on bayesian_states to ROLE`,
    ],
    [
      "hidden-rows",
      "bayesian_states",
      `${NO_POLICY} create policy writer on bayesian_states for update using (true)`,
    ],
    [
      "hidden-rows",
      "bayesian_states",
      "create policy few on bayesian_states as restrictive using (version > 1)",
    ],
    [
      "hidden-rows",
      "bayesian_shadow_log",
      `${SECURE_LOG} create policy some_rows on bayesian_shadow_log using (chapter = 1)`,
    ],
    [
      "hidden-rows",
      "bayesian_ab_assignments",
      "alter table bayesian_ab_assignments enable row level security",
    ],
    ["missing-column", "bayesian_shadow_log", "alter table bayesian_shadow_log drop bay_trust, drop chapter"],
    ["missing-right", "bayesian_shadow_log", "revoke select on bayesian_shadow_log from ROLE"],
    ["missing-right", "bayesian_states", "revoke usage on schema public from public"],
    ["off-search-path", "bayesian_states", "alter role ROLE set search_path = shadowboard"],
  ])("finds %s in %s, and its SQL cures it: %s", async (id, table, setUp) => {
    const { game, connect, problems, statesSeen } = await attach(setUp);
    const [problem] = await problems();
    expect(problem).toMatchObject({ id, table, blocking: true, cause: expect.stringContaining(table) });
    await expect(prepareDatabase(await connect())).rejects.toThrow(problem.sql);
    await game.query(problem.sql);
    expect(await problems()).toEqual([]);
    expect(await statesSeen()).toBe(2);
  });

  test("a view in the log's place is refused", async () => {
    const { connect } = await attach(`alter table bayesian_shadow_log rename to log;
      create view bayesian_shadow_log as table log; grant select on bayesian_shadow_log to ROLE`);
    await expect(prepareDatabase(await connect())).rejects.toThrow("bayesian_shadow_log is a view");
  });

  test("row-level security on an empty table is reported, and blocks only once it hides a row", async () => {
    const { game, connect, problems } = await attach(NO_POLICY, { rows: false });
    const { db } = await connect();
    expect(await problems()).toMatchObject([{ id: "hidden-rows", blocking: false }]);
    await db.read("test", checkGameTables);
    await insertStates(game, [{ user_id: playerId(1) }]);
    await expect(db.read("test", checkGameTables)).rejects.toThrow(/Row-level security hides/);
  });

  test("missing tables are each named, with the fix once", async () => {
    const { connect } = await attach("drop table bayesian_shadow_log, bayesian_ab_assignments");
    await expect(prepareDatabase(await connect())).rejects.toThrow(
      /shadow_log is missing\.\n.*ab_assignments is missing\..*migrate --game-tables/,
    );
  });

  test("a role that may not create the tables is told what it needs", async () => {
    const { game, role, roleUrl } = await gameWithRole({ bare: true });
    const migrate = () => runCli(["migrate", "--game-tables"], { DATABASE_URL: roleUrl });
    const grant = `grant usage, create on schema public to ${role};`;
    expect(await migrate()).toMatchObject({ code: 2, stderr: expect.stringContaining(grant) });
    await game.query(grant);
    expect((await migrate()).code).toBe(0);
  });
});
