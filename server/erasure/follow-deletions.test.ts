import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { DAY_MS } from "@/lib/time/units";
import { confirmVanishing, readVanished } from "@/server/erasure/follow-deletions";
import { erasureJob } from "@/server/erasure/job";
import { healthReport } from "@/server/health/report";
import { findNotes, readNote } from "@/server/notes/read-notes";
import { addNote } from "@/server/notes/write-notes";
import { playerReport } from "@/server/players/report";
import { reviewsJob } from "@/server/reviews/job";
import { readReviews } from "@/server/reviews/read-reviews";
import { retireCorrected } from "@/server/reviews/retire-corrected";
import { freezeEndedRollouts } from "@/server/rollouts/freeze";
import { takeOwnStep } from "@/server/rollouts/own-steps";
import { rolloutResults } from "@/server/rollouts/results";
import { syncAssignments, syncSummaries } from "@/server/summaries/sync";
import { gameWithRole } from "@/testing/database-role";
import { daysAgo, insertAssignments, insertLog, insertStates, playerId } from "@/testing/game-rows";
import { PM, signature } from "@/testing/gate-games";
import { played, rate } from "@/testing/review-rows";
import { runCli } from "@/testing/run-cli";
import { describeOnServer, testContext, testGame } from "@/testing/test-game";

const TABLES = ["auth.users", "bayesian_states", "bayesian_shadow_log", "bayesian_ab_assignments"];
const FIRST = playerId(1);
const A_TENTH = `delete from auth.users where id <= '${playerId(10)}'`;
const signal = new AbortController().signal;

async function withoutAccounts() {
  const { game, role, roleUrl } = await gameWithRole();
  await game.query(`grant select on all tables in schema public to ${role};
                    create policy reader on bayesian_states for select to ${role} using (true)`);
  return { ...game, context: await testContext({ DATABASE_URL: roleUrl }) };
}

/** 100 players with two entries each in the history. The first has a note and a rated case. */
async function knownGame(open) {
  const game = await open();
  const { context, query } = game;
  const players = Array.from({ length: 100 }, (_, index) => ({ user_id: playerId(index + 1) }));
  await insertStates(game, players);
  await insertLog(game, [
    ...played(1, { trust: [40, 60] }),
    ...players.map((row) => ({ ...row, timestamp: daysAgo(20) })),
  ]);
  await insertAssignments(
    game,
    players.map((row, index) => ({
      ...row,
      cohort: index % 2 ? "control" : "treated",
      assigned_at: daysAgo(30),
    })),
  );
  await syncSummaries(context);
  await query("update bayesian_ab_assignments set assigned_at = assigned_at + interval '1 day'");
  await syncSummaries(context);
  await reviewsJob.run(context, signal);
  await rate(context, PM, (await readReviews(context)).cases[0]!.id, 3);
  await addNote(context, PM, { text: "Stuck", userId: FIRST, idempotencyKey: randomUUID() });
  for (const [index, table] of TABLES.entries()) await query(`create table saved_${index} as table ${table}`);

  async function sync(daysLater = 0) {
    context.now = () => Date.now() + daysLater * DAY_MS;
    await syncSummaries(context);
    await retireCorrected(context);
  }
  /** A table at a time, with a sync after each, as a running server would see it. */
  async function reload() {
    for (const [index, table] of TABLES.entries()) {
      await query(`insert into ${table} table saved_${index} on conflict do nothing`);
      await sync();
    }
  }
  async function shown() {
    const arms = (await rolloutResults(context, 2))?.arms ?? [];
    return {
      players: arms.reduce((sum, arm) => sum + arm.players, 0),
      notes: (await findNotes(context, {})).total,
      rated: (await readReviews(context)).report.counts.rated,
    };
  }
  const history = () => query("select * from shadowboard.assignment_history order by id");
  return { ...game, sync, reload, shown, history };
}

describeOnServer("players who vanish from the game", () => {
  describe.each([
    ["can", testGame],
    ["cannot", withoutAccounts],
  ])("for a role that %s read auth.users", (_, open) => {
    test.each([
      [A_TENTH, 90],
      ["delete from auth.users", 0],
      [`truncate ${TABLES.slice(1)}`, 0],
    ])("are hidden, and come back whole, after: %s", async (deletion, left) => {
      const { context, query, sync, reload, shown, history } = await knownGame(open);
      const before = await history();
      expect(await shown()).toEqual({ players: 100, notes: 1, rated: 1 });

      await query(deletion);
      // The server's other jobs may see it first.
      await syncAssignments(context);
      await sync();
      expect(await shown()).toEqual({ players: left, notes: 0, rated: 0 });
      await expect(playerReport(context, FIRST)).rejects.toMatchObject({ status: 404 });
      await expect(readNote(context, 1)).rejects.toMatchObject({ status: 404 });

      await reload();
      expect(await shown()).toEqual({ players: 100, notes: 1, rated: 1 });
      expect(await history()).toEqual(before);
      expect(await query("table shadowboard.vanished_players")).toEqual([]);
    });

    test("are not those whose only rows were pruned", async () => {
      const game = await knownGame(open);
      const [old, older, deleted] = [201, 202, 203].map(playerId);
      await insertLog(
        game,
        [
          [old, 40],
          [older, 95],
          [deleted, 2],
        ].map(([user_id, days]) => ({ user_id, timestamp: daysAgo(Number(days)) })),
      );
      await game.sync();
      for (const userId of [old, older, deleted])
        await addNote(game.context, PM, { text: "No state", userId, idempotencyKey: randomUUID() });
      await game.query(`delete from bayesian_shadow_log where "timestamp" < now() - interval '35 days';
                        delete from auth.users where id = '${deleted}'`);
      await game.sync();
      await game.sync(8);
      const kept = await game.query("select user_id from shadowboard.notes order by id");
      expect(kept.map((note) => note.user_id)).toEqual([FIRST, old, older]);
      expect((await game.shown()).notes).toBe(3);
    });
  });

  test("in a mass wait for an admin, who confirms only those that they saw", async () => {
    const { context, query, url, sync, history } = await knownGame(testGame);
    await query(A_TENTH);
    expect((await runCli(["sync"], { DATABASE_URL: url })).stdout).toContain("10 players have vanished");
    await sync(30);
    expect(await history()).toHaveLength(200);
    const { checks } = await healthReport(context, "page");
    expect(checks.find(({ id }) => id === "vanished")).toMatchObject({ level: "warning", count: 10 });

    const seen = { lastAt: (await readVanished(context)).held!.lastAt, reason: "Test accounts" };
    await query(`delete from auth.users where id = '${playerId(11)}'`);
    await sync(30);
    await confirmVanishing(context, seen, "admin");
    await expect(confirmVanishing(context, seen, "admin")).rejects.toMatchObject({ status: 409 });
    // The first is back, and no job has noticed yet.
    await insertStates({ query }, [{ user_id: FIRST }]);
    await sync(40);
    expect(await history()).toHaveLength(2 * 91);
    expect((await findNotes(context, {})).total).toBe(1);
    expect((await readVanished(context)).held?.players).toBe(1);
  });

  test("in a mass keep an ended rollout from being frozen without them", async () => {
    const { context, query, sync, reload } = await knownGame(testGame);
    await takeOwnStep(context, 2, signature(), ({ version }) => ({
      kind: "conclude",
      phase: 2,
      basedOn: version,
      cohort: null,
    }));
    await query(A_TENTH);
    await sync();
    await freezeEndedRollouts(context);
    await reload();
    await freezeEndedRollouts(context);
    expect(await rolloutResults(context, 2)).toMatchObject({
      frozenAt: expect.any(Number),
      arms: [{ players: 50 }, { players: 50 }],
    });
  });

  test("and play again without their assignment have its removal recorded", async () => {
    const game = await knownGame(testGame);
    await game.query(`delete from auth.users where id = '${FIRST}'`);
    await game.sync();
    await insertLog(game, [{ user_id: FIRST }]);
    await game.sync();
    expect((await playerReport(game.context, FIRST)).cohortChanges).toMatchObject([
      { cohort: "treated" },
      { cohort: null },
    ]);
  });

  test("are followed by the server's job through a truncation and a reload", async () => {
    const { context, query, shown } = await knownGame(testGame);
    await erasureJob.run(context, signal);
    await query("truncate auth.users cascade");
    await erasureJob.run(context, signal);
    expect((await shown()).notes).toBe(0);
    await query("insert into auth.users table saved_0; insert into bayesian_states table saved_1");
    await erasureJob.run(context, signal);
    expect((await shown()).notes).toBe(1);
  });
});
