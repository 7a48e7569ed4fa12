import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { stateFromPriors } from "@/lib/state/priors";
import type { Context } from "@/server/context";
import { currentCopy } from "@/server/copy/current";
import { syncStateSummaries } from "@/server/population/sync-states";
import { syncSummaries } from "@/server/summaries/sync";
import { insertAssignments, insertStates, playerId } from "@/testing/game-rows";
import { describeOnServer, testContext, testGame } from "@/testing/test-game";

const tense = (tension: number) => ({ ...stateFromPriors(1, 0), surprise: { tension } });

const copiedStates = async (context: Context) =>
  (await currentCopy(context)).rows(
    sql`select userId::text as id, tension, cohort, phase from players where hasState order by id`,
  );

const tensions = async (context: Context) =>
  Object.fromEntries((await copiedStates(context)).map(({ id, tension }) => [id, tension]));

async function gameOfThree() {
  const game = await testGame();
  await insertStates(
    game,
    [1, 2, 3].map((n) => ({ user_id: playerId(n), state_json: tense(n / 10) })),
  );
  await syncSummaries(game.context);
  return game;
}

describeOnServer("state summaries", () => {
  test("a look at recent saves finds updates and new players", async () => {
    const game = await gameOfThree();
    await tensions(game.context);
    await game.query("update bayesian_states set state_json = $2 where user_id = $1", [
      playerId(1),
      tense(0.9),
    ]);
    await insertStates(game, [{ user_id: playerId(4), state_json: tense(0.4) }]);
    await syncStateSummaries(game.context, "recent");
    expect(await tensions(game.context)).toEqual({
      [playerId(1)]: 0.9,
      [playerId(2)]: 0.2,
      [playerId(3)]: 0.3,
      [playerId(4)]: 0.4,
    });
  });

  test("an audit finds back-dated saves and deletions, and another instance sees them", async () => {
    const game = await gameOfThree();
    const other = await testContext({ DATABASE_URL: game.url });
    await tensions(other);
    await game.query("alter table bayesian_states disable trigger bayesian_states_update_timestamp");
    await game.query(
      "update bayesian_states set state_json = $2, updated_at = '2001-01-01' where user_id = $1",
      [playerId(1), tense(0.9)],
    );
    await game.query("delete from auth.users where id = $1", [playerId(2)]);
    await insertStates(game, [{ user_id: playerId(4), state_json: tense(0.4), updated_at: "-infinity" }]);
    await syncSummaries(game.context);
    const expected = { [playerId(1)]: 0.9, [playerId(3)]: 0.3, [playerId(4)]: 0.4 };
    expect(await tensions(other)).toEqual(expected);

    await game.query("delete from bayesian_states where user_id = $1", [playerId(3)]);
    await syncSummaries(game.context, { rebuild: true });
    expect(await tensions(other)).toEqual({ [playerId(1)]: 0.9, [playerId(4)]: 0.4 });
  });

  test("an idle sync writes no summary again", async () => {
    const game = await gameOfThree();
    const revisions = () => game.query("select revision from shadowboard.state_summaries order by 1");
    const before = await revisions();
    await syncStateSummaries(game.context, "recent");
    await syncStateSummaries(game.context, "all");
    expect(await revisions()).toEqual(before);
  });

  test("follows cohorts, also of a player who was assigned before having a state", async () => {
    const game = await gameOfThree();
    await insertAssignments(
      game,
      [1, 2, 4].map((n) => ({ user_id: playerId(n), cohort: "control" })),
    );
    await syncSummaries(game.context);
    await copiedStates(game.context);
    await game.query("update bayesian_ab_assignments set cohort = 'next', phase = 3 where user_id = $1", [
      playerId(1),
    ]);
    await game.query("delete from bayesian_ab_assignments where user_id = $1", [playerId(2)]);
    await insertStates(game, [{ user_id: playerId(4) }]);
    await syncSummaries(game.context);
    expect((await copiedStates(game.context)).map(({ cohort, phase }) => [cohort, phase])).toEqual([
      ["next", 3],
      ["unassigned", null],
      ["unassigned", null],
      ["control", 2],
    ]);
  });
});
