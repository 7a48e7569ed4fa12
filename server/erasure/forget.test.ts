import { expect, test } from "vitest";
import { agreementReport } from "@/server/agreement/report";
import { followDeletions } from "@/server/erasure/follow-deletions";
import { forgetPlayer } from "@/server/erasure/forget";
import { resetState } from "@/server/erasure/reset-state";
import { healthReport } from "@/server/health/report";
import { syncSummaries } from "@/server/summaries/sync";
import { gameWithRole } from "@/testing/database-role";
import { insertAssignments, insertLog, insertStates, playerId } from "@/testing/game-rows";
import { importText } from "@/testing/import-files";
import { describeOnServer, testContext, testGame } from "@/testing/test-game";

const [GONE, OTHER] = [0xabc, 0xdef].map(playerId);

/** Every table, the game's included, in which the id's digits occur in any column, as text or as bytes. */
async function tablesHolding(game, id) {
  const tables = await game.query(
    "select format('%I.%I', schemaname, tablename) as name from pg_tables where schemaname in ('public', 'shadowboard') order by 1",
  );
  const found = [];
  for (const { name } of tables) {
    const holds = `select from ${name} whole where replace(lower(whole::text), '-', '') like $1 limit 1`;
    if ((await game.query(holds, [`%${id.replaceAll("-", "")}%`])).length > 0) found.push(name);
  }
  return found;
}

async function fill(game) {
  const both = (row) => [GONE, OTHER].map((user_id) => ({ user_id, ...row }));
  await insertStates(game, both({}));
  await insertLog(game, both({ det_trust: 50, bay_trust: 60, message_id: playerId(7) }).reverse());
  await insertAssignments(game, both({ cohort: "control" }));
}

async function wellKnownPlayers() {
  const game = await testGame();
  await fill(game);
  await syncSummaries(game.context);
  await resetState(game.context, { userId: GONE, version: 1, chapter: 1, reason: "Stuck" }, "admin");
  await importText(game.context, "assignments", `user_id,cohort\n${GONE},bayesian_phase2`, {
    reason: `For ${GONE}`,
  });
  await healthReport(game.context, "renew");
  await game.query(`create table shadowboard.added_later (user_id uuid, words text, list text[], document jsonb);
    alter table shadowboard.added_later replica identity full;
    insert into shadowboard.added_later values ('${GONE}', '', null, null),
      ('${OTHER}', 'Like ${GONE.toUpperCase()}', '{${GONE.replaceAll("-", "")}}', '{"${GONE}": ["${OTHER}"]}')`);
  return game;
}

describeOnServer("erasure", () => {
  test("after forget, no table holds the id, and the other player is untouched", async () => {
    const game = await wellKnownPlayers();
    const others = await tablesHolding(game, OTHER);
    expect(await tablesHolding(game, GONE)).toEqual(
      expect.arrayContaining(
        ["audit_entries", "players", "state_backups", "assignment_history"].map(
          (name) => `shadowboard.${name}`,
        ),
      ),
    );

    const erased = await forgetPlayer(game.context, { userId: GONE, reason: `${GONE} asked` }, "admin");
    expect(erased).toMatchObject({ log: 1, states: 1, assignments: 1 });
    expect(await tablesHolding(game, GONE)).toEqual([]);
    expect(await tablesHolding(game, OTHER)).toEqual(others);
    await syncSummaries(game.context);
    expect((await agreementReport(game.context, {})).metrics.trust.pairs).toBe(1);
    expect(
      await game.query("select actor from shadowboard.audit_entries where action = 'player.forget'"),
    ).toEqual([{ actor: "admin" }]);
    await expect(forgetPlayer(game.context, { userId: GONE, reason: "Again" }, "admin")).rejects.toThrow(
      /Nothing is held/,
    );
  });

  test("our rows follow a player whom the game deletes, but not one whose log was pruned", async () => {
    const game = await wellKnownPlayers();
    await game.query(`delete from bayesian_shadow_log; delete from auth.users where id = '${GONE}'`);
    expect(await followDeletions(game.context)).toBe(1);
    await syncSummaries(game.context);
    expect(await tablesHolding(game, GONE)).toEqual([]);
    expect(await tablesHolding(game, OTHER)).toContain("shadowboard.assignment_history");
  });

  async function asReader() {
    const { game, role, roleUrl } = await gameWithRole();
    await fill(game);
    await game.query(`grant select, delete on all tables in schema public to ${role};
                      create policy reader on bayesian_states for select to ${role} using (true)`);
    const context = await testContext({ DATABASE_URL: roleUrl });
    return { game, context };
  }

  test("a policy that keeps the state from being deleted stops the whole erasure", async () => {
    const { game, context } = await asReader();
    await expect(forgetPlayer(context, { userId: GONE, reason: "Asked" }, "admin")).rejects.toThrow(
      /Nothing was erased/,
    );
    expect(await tablesHolding(game, GONE)).toHaveLength(3);
  });

  test("a role that cannot see auth.users follows one deletion, but takes emptied tables for a restore", async () => {
    const { game, context } = await asReader();
    await insertStates(
      game,
      Array.from({ length: 150 }, (_, index) => ({ user_id: playerId(index + 1) })),
    );
    await syncSummaries(context);
    await game.query(`delete from auth.users where id = '${GONE}'`);
    expect(await followDeletions(context)).toBe(1);
    await game.query("truncate auth.users cascade");
    expect(await followDeletions(context)).toBe(0);
    expect(await tablesHolding(game, OTHER)).toContain("shadowboard.assignment_history");
  });
});
