import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/time/units";
import { enrolNewcomers } from "@/server/rollouts/enrol-newcomers";
import { playerId } from "@/testing/game-rows";
import { addPlayers, assignmentRows, play, playerIds, steering } from "@/testing/rollout-game";
import { describeOnServer, testContext, testGame } from "@/testing/test-game";

const enrolledIn = async (game) => (await assignmentRows(game)).map((row) => row.user_id);

describeOnServer("enrolment", () => {
  test("new players join once, also with two instances, and not during a pause", async () => {
    const game = await testGame();
    const { take, launch } = steering(game.context, 2);
    await launch();
    await addPlayers(game, playerIds(1, 10));
    const twin = await testContext({ DATABASE_URL: game.url });
    expect((await Promise.all([game.context, twin].map(enrolNewcomers))).sort()).toEqual([0, 10]);
    await addPlayers(game, playerIds(11, 15));
    expect(await enrolNewcomers(game.context)).toBe(5);

    await take("pause");
    await addPlayers(game, playerIds(16, 18));
    expect(await enrolNewcomers(game.context)).toBe(0);
    expect((await take("resume")).players).toBe(3);
    expect(await game.query("select from shadowboard.assignment_history")).toHaveLength(18);
  });

  test("eligibility goes by chapter and activity, and an archived player is active only with a message", async () => {
    const game = await testGame();
    const state = (chapter: unknown, idleDays: number, archived = false) => ({
      state_json: { meta: { chapter }, archived },
      updated_at: new Date(Date.now() - idleDays * DAY_MS),
    });
    const states = [
      state(2, 1),
      state(2, 0, true),
      state(2, 0, true),
      state(2, 8),
      state(3, 1),
      state("two", 1),
    ];
    for (const [index, row] of states.entries()) await addPlayers(game, [playerId(index + 1)], row);
    await play(game, [playerId(2)], Date.now() - DAY_MS);
    await steering(game.context, 2).launch({
      eligibility: { chapters: [1, 2], activeWithinDays: "7", newPlayersOnly: false },
    });
    expect(await enrolledIn(game)).toEqual(playerIds(1, 2));
  });

  test("a rollout for new players takes only those who come after its start", async () => {
    const game = await testGame();
    await addPlayers(game, playerIds(1, 3));
    await steering(game.context, 2).launch({
      eligibility: { chapters: [], activeWithinDays: null, newPlayersOnly: true },
    });
    await addPlayers(game, playerIds(4, 5));
    await enrolNewcomers(game.context);
    expect(await enrolledIn(game)).toEqual(playerIds(4, 5));
  });
});
