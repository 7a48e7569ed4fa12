import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/time/units";
import { placePlayers } from "@/server/rollouts/place-players";
import { playerId } from "@/testing/game-rows";
import { addPlayers, assign, cohortCounts, playerIds, steering } from "@/testing/rollout-game";
import { describeOnServer, testGame } from "@/testing/test-game";

async function assignedGame() {
  const game = await testGame();
  await addPlayers(game, playerIds(1, 12));
  await assign(game, playerIds(1, 2), "control", Date.now() - DAY_MS);
  await assign(game, playerIds(3, 4), "treatment", Date.now() - DAY_MS);
  const place = (rows: [string, string, number?][], dryRun = false) =>
    game.context.db.write("test", (tx) =>
      placePlayers(
        tx,
        rows.map(([userId, cohort, phase = null], index) => ({ line: index + 2, userId, cohort, phase })),
        { actor: "pm@example.com", reason: "From a file", dryRun },
      ),
    );
  return { game, place, ...steering(game.context, 2) };
}

const AS_ASSIGNED = { "2 control": 2, "2 treatment": 2 };

describeOnServer("placing players by hand", () => {
  test("five rows are all accounted for by line, and a rejected one stops them all", async () => {
    const { game, place } = await assignedGame();
    const ids = [playerId(1), playerId(10), playerId(10).toUpperCase(), playerId(99), "3f2b-oops"];
    expect(await place(ids.map((id) => [id, "treatment"]))).toMatchObject([
      { line: 2, outcome: "updated" },
      { line: 3, outcome: "added" },
      { line: 4, outcome: "repeated", why: "repeats line 3" },
      { line: 5, outcome: "rejected", why: "the game has no such player" },
      { line: 6, outcome: "rejected", why: "not a player id" },
    ]);
    expect(await cohortCounts(game)).toEqual(AS_ASSIGNED);
  });

  test("a dry run changes nothing, the real one is audited, and the same rows again are unchanged", async () => {
    const { game, place, report } = await assignedGame();
    const rows = [
      [playerId(1), "treatment"],
      [playerId(5), "beta", 7],
    ];
    const planned = await place(rows, true);
    expect(await cohortCounts(game)).toEqual(AS_ASSIGNED);
    expect(await place(rows)).toEqual(planned);
    expect((await place(rows)).map(({ outcome }) => outcome)).toEqual(["unchanged", "unchanged"]);
    expect(await cohortCounts(game)).toEqual({ "2 control": 1, "2 treatment": 3, "7 beta": 1 });
    expect(await report()).toMatchObject({
      leftOut: { byHand: 1 },
      steps: [{ kind: "move", players: 1, reason: "From a file" }],
    });
  });

  test("the rollout rules hold", async () => {
    const { place, take } = await assignedGame();
    const whyNot = async (...rows) => (await place(rows)).at(-1).why;
    expect(await whyNot([playerId(1), "beta", 3])).toBe("the player is in phase 2, which has not ended");
    expect(await whyNot([playerId(5), "treatmnet", 2])).toContain("not treatmnet");
    expect(await whyNot([playerId(5), "x".repeat(21), 3])).toContain("at most 20");
    expect(await whyNot([playerId(5), "control"], [playerId(5), "treatment"])).toContain(
      "line 2 gives this player another",
    );
    await take("roll_back");
    expect(await whyNot([playerId(5), "treatment"])).toBe("phase 2 was rolled back");
  });

  test("a pasted list takes any letter case and separator, and names its bad lines", async () => {
    const { game, take } = await assignedGame();
    const move = (players: string) => take("move", { players, cohort: "treatment" });
    await expect(move(`${playerId(1)}\n\n${playerId(99)}`)).rejects.toMatchObject({
      field: "players",
      message: "Line 3: the game has no such player.",
    });
    expect(
      (
        await move(
          `\uFEFFuser_id\r\n"${playerId(11).toUpperCase()}", ${playerId(11)};${playerId(1)}\t${playerId(3)}\r\n`,
        )
      ).players,
    ).toBe(2);
    expect(await cohortCounts(game)).toEqual({ "2 control": 1, "2 treatment": 4 });
  });
});
