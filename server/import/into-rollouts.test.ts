import { expect, test } from "vitest";
import { insertStates, playerId } from "@/testing/game-rows";
import { importText } from "@/testing/import-files";
import { describeOnServer, testGame } from "@/testing/test-game";

const [A, B, STRANGER] = [1, 2, 99].map(playerId);
const GOOD = `user_id,cohort\n${A},control\n${B},bayesian_phase2\n${A},control\n`;

async function gameOfTwo() {
  const game = await testGame();
  await insertStates(game, [{ user_id: A }, { user_id: B }]);
  return game;
}

describeOnServer("importing into the game's database", () => {
  test("two good rows, a repeat, an unknown player and a malformed id are all accounted for, by line", async () => {
    const game = await gameOfTwo();
    const summary = await importText(
      game.context,
      "assignments",
      `${GOOD}${STRANGER},control\nnot-an-id,control\n`,
    );
    expect(summary).toMatchObject({
      status: "refused",
      rows: 5,
      outcomes: { added: { firstPositions: [2, 3] }, repeated: { firstPositions: [4] } },
      problems: [
        { line: 5, message: expect.stringMatching(/no such player/) },
        { line: 6, column: "user_id" },
      ],
    });
    expect(await game.query("select from bayesian_ab_assignments")).toEqual([]);
  });

  test("assignments go through the history, the audit and the rollout's rules", async () => {
    const game = await gameOfTwo();
    const history = () =>
      game.query("select cohort, source from shadowboard.assignment_history order by user_id");
    await importText(game.context, "assignments", GOOD, { dryRun: true });
    expect(await history()).toEqual([]);

    await importText(game.context, "assignments", GOOD, { reason: "Staff accounts" });
    expect(await history()).toEqual(
      ["control", "bayesian_phase2"].map((cohort) => ({ cohort, source: "manual" })),
    );
    expect(
      await game.query(
        "select distinct actor, reason from shadowboard.audit_entries where subject like 'rollout%'",
      ),
    ).toEqual([{ actor: "tester", reason: "Staff accounts" }]);
    const { problems } = await importText(
      game.context,
      "assignments",
      `user_id,cohort,phase\n${A},control,3`,
    );
    expect(problems[0].message).toMatch(/in phase 2, which has not ended/);
  });

  test("more players than can be planned at once are refused", async () => {
    const rows = Array.from({ length: 100_001 }, (_, n) => `${playerId(n)},control\n`);
    await expect(
      importText((await testGame()).context, "assignments", `user_id,cohort\n${rows.join("")}`),
    ).rejects.toThrow(/100,000 assignments at a time/);
  });

  test.each(["log", "states"])("%s cannot be imported", async (table) => {
    await expect(importText((await testGame()).context, table, "")).rejects.toThrow(/Only assignments/);
  });
});
