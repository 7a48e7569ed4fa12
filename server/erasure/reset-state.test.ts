import { expect, test } from "vitest";
import { resetState, restoreState, stateHistory } from "@/server/erasure/reset-state";
import { insertLog, insertStates, playerId } from "@/testing/game-rows";
import { describeOnServer, testGame } from "@/testing/test-game";

const userId = playerId(1);
const DAMAGED = `{"own": 12345678901234567890123, "metrics": {"trust": {"alpha": 0, "beta": 0}},
                  "meta": {"chapter": 3, "total_messages": 412}}`;

async function gameWithState(document = DAMAGED) {
  const game = await testGame();
  await insertStates(game, [{ user_id: userId }, { user_id: playerId(2) }]);
  await game.query("update bayesian_states set state_json = $1", [document]);
  const stored = async () =>
    (await game.query("select state_json::text from bayesian_states where user_id = $1", [userId]))[0]
      .state_json;
  const reset = (version) =>
    resetState(game.context, { userId, version, chapter: 3, reason: "Damaged" }, "admin");
  return { game, stored, reset };
}

describeOnServer("resetting a state", () => {
  test("gives the chapter's priors, keeps the counts and unknown keys, and can be undone exactly", async () => {
    const { game, stored, reset } = await gameWithState();
    const before = await stored();
    await reset(2);
    expect(await stored()).toContain("12345678901234567890123");
    expect(JSON.parse(await stored())).toMatchObject({
      metrics: { trust: { alpha: 6, beta: 4 }, intimacy: { alpha: 6.5, beta: 3.5 } },
      skip: { alpha: 2, beta: 8 },
      meta: { chapter: 3, total_messages: 412 },
    });

    const [{ id: backupId }] = (await stateHistory(game.context, userId)).backups;
    const restore = { version: 3, backupId, reason: "Undo" };
    await expect(
      restoreState(game.context, { ...restore, userId: playerId(2), version: 2 }, "admin"),
    ).rejects.toThrow(/no such backup/);
    await restoreState(game.context, { ...restore, userId }, "admin");
    expect(await stored()).toBe(before);
    expect(await game.query("select action from shadowboard.audit_entries order by id")).toEqual([
      { action: "player.reset" },
      { action: "player.restore" },
    ]);
  });

  test("applies once when sent twice, and never over a save that the admin has not seen", async () => {
    const { game, reset } = await gameWithState();
    const results = await Promise.allSettled([reset(2), reset(2)]);
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    await expect(reset(2)).rejects.toThrow(/changed since version 2/);
    expect((await stateHistory(game.context, userId)).backups).toHaveLength(1);
  });

  test("offers the state's chapter, else the last one logged, and never guesses", async () => {
    const { game } = await gameWithState('{"meta": {"chapter": "four"}}');
    const offered = async () => (await stateHistory(game.context, userId)).present?.chapter;
    expect(await offered()).toBeNull();
    await insertLog(
      game,
      [
        [4, "02"],
        [2, "01"],
        [null, "03"],
        [9, "04"],
      ].map(([chapter, day]) => ({ user_id: userId, chapter, timestamp: `2026-03-${day}` })),
    );
    expect(await offered()).toBe(4);
    await game.query("update bayesian_states set state_json = $1", [DAMAGED]);
    expect(await offered()).toBe(3);
  });

  test("leaves a state of a newer schema alone", async () => {
    const { reset } = await gameWithState('{"meta": {"schema_version": 2}}');
    await expect(reset(2)).rejects.toThrow(/version/);
  });
});
