import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/time/units";
import { agreementReport } from "@/server/agreement/report";
import { forgetPlayer } from "@/server/erasure/forget";
import { resetState } from "@/server/erasure/reset-state";
import { healthReport } from "@/server/health/report";
import { noteMarkers, readNote } from "@/server/notes/read-notes";
import { addNote, reviseNote } from "@/server/notes/write-notes";
import { syncSummaries } from "@/server/summaries/sync";
import { gameWithRole } from "@/testing/database-role";
import { insertAssignments, insertLog, insertStates, playerId } from "@/testing/game-rows";
import { PM } from "@/testing/gate-games";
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

  test.each(["3f2b8c1e-5a47-4d09-9c3e-7b1a6e0d2f58", "31415926-5a47-4d09-9c3e-7b1a6e0d2f58"])(
    "the short form of %s goes too, but no number or other player's id is touched",
    async (id) => {
      const game = await testGame();
      const [short, twin] = [id.slice(0, 8), `${id.slice(0, 30)}000000`];
      await insertStates(game, [{ user_id: id }, { user_id: twin }]);
      const note = {
        text: `${short.toUpperCase()} is stuck\n${short}, unlike ${twin} or ${short}9`,
        idempotencyKey: randomUUID(),
      };
      await addNote(game.context, PM, note);
      await reviseNote(game.context, PM, {
        id: 1,
        basedOn: 1,
        text: `Player ${short}…`,
        withdrawn: false,
        idempotencyKey: randomUUID(),
      });
      await game.query(
        `create table shadowboard.added_later as select '{"pi": 0.31415926, "n": 31415926, "who": "a\\"\\n${short}"}'::jsonb as document;
         alter table shadowboard.added_later replica identity full`,
      );

      const slip = { userId: `${id.slice(0, -1)}9`, reason: "Mistyped" };
      await expect(forgetPlayer(game.context, slip, "admin")).rejects.toThrow(/Nothing is held/);
      await forgetPlayer(game.context, { userId: id, reason: `${short} asked` }, "admin");

      expect((await readNote(game.context, 1)).revisions.map(({ text }) => text)).toEqual([
        "Player 00000000…",
        `00000000 is stuck\n00000000, unlike ${twin} or ${short}9`,
      ]);
      expect(await noteMarkers(game.context)).toMatchObject([{ label: "Player 00000000…" }]);
      expect(await game.query("table shadowboard.added_later")).toEqual([
        { document: { pi: 0.31415926, n: 31415926, who: 'a"\n00000000' } },
      ]);
      expect(
        await game.query("select reason from shadowboard.audit_entries where subject = 'erasure'"),
      ).toEqual([{ reason: "00000000 asked" }]);
    },
  );

  test("a player whom the game deletes leaves no table after 7 days", async () => {
    const game = await wellKnownPlayers();
    await game.query(`delete from bayesian_shadow_log; delete from auth.users where id = '${GONE}'`);
    await syncSummaries(game.context);
    for (const [days, isKept] of [
      [6.99, true],
      [7, false],
    ] as const) {
      game.context.now = () => Date.now() + days * DAY_MS;
      await syncSummaries(game.context);
      expect((await tablesHolding(game, GONE)).length > 0).toBe(isKept);
    }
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
});
