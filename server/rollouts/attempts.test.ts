import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/time/units";
import { gateReport } from "@/server/gates/report";
import { enrolNewcomers } from "@/server/rollouts/enrol-newcomers";
import { playerId } from "@/testing/game-rows";
import {
  addPlayers,
  assign,
  assignmentRows,
  cohortCounts,
  playerIds,
  steering,
} from "@/testing/rollout-game";
import { describeOnServer, testGame } from "@/testing/test-game";

/** The game has 80 of 100 players in phase 2, half of them in the treatment. */
async function twoPhases() {
  const game = await testGame();
  await addPlayers(game, playerIds(1, 100));
  await assign(game, playerIds(1, 40), "control", Date.now() - DAY_MS);
  await assign(game, playerIds(41, 80), "treatment", Date.now() - DAY_MS);
  return { game, second: steering(game.context, 2), third: steering(game.context, 3) };
}

const historyOf = async (phase, attempt?) =>
  (await phase.report(attempt)).steps.map(({ summary, players }) => [summary, players]);
const inPhase = async (game, phase) => (await assignmentRows(game)).filter((row) => row.phase === phase);

describeOnServer("players between phases", () => {
  test("rolled-back players stay in control until a person releases them", async () => {
    const { game, second, third } = await twoPhases();
    await third.launch();
    await second.take("roll_back");
    await second.take("create");
    expect(await enrolNewcomers(game.context)).toBe(0);
    await third.take("pause");
    expect(await third.preview("resume")).toMatchObject({
      players: 0,
      notes: ["Left in control since phase 2 was rolled back, until you release them: 80 eligible players."],
    });
    await third.take("resume");
    expect((await third.report()).awaitingRelease).toBe(80);

    expect((await third.preview("release")).players).toBe(80);
    await third.take("release");
    expect(await inPhase(game, 3)).toHaveLength(100);
    expect(await historyOf(second, "1")).toContainEqual(["Handed players over to phase 3", 80]);
    await expect(third.take("release")).rejects.toThrow("No rolled-back players are waiting");
  });

  test("a conclusion's preview names the hand-over, and both histories record it", async () => {
    const { game, second, third } = await twoPhases();
    await third.launch({ percentage: "50" });
    const before = (await inPhase(game, 3)).length;
    const preview = await second.preview("conclude", { cohort: "treatment" });
    expect((await second.take("conclude", { cohort: "treatment" })).players).toBe(preview.players);
    expect(await enrolNewcomers(game.context)).toBe(0);

    const handed = (await inPhase(game, 3)).length - before;
    expect(handed).toBeGreaterThan(10);
    expect(preview.notes.join()).toContain(`Phase 3 takes over ${handed} players from phase 2 now`);
    expect((await cohortCounts(game))["2 treatment"]).toBe(80 - handed);
    expect(await historyOf(second)).toContainEqual(["Handed players over to phase 3", handed]);
    expect(await historyOf(third)).toContainEqual(["Took players over from phase 2", handed]);
    expect(await second.report()).toMatchObject({ movedOn: 0, arms: [{ players: 40 }, { players: 40 }] });
  });

  test("a step is refused if another phase has changed what it does since its preview", async () => {
    const { game, second, third } = await twoPhases();
    await third.take("create");
    const { basis } = await third.preview("start");
    await second.take("conclude", { cohort: null });
    await expect(third.take("start", { basis })).rejects.toThrow("Preview it again");
    expect(await inPhase(game, 3)).toEqual([]);
  });

  test("a rolled-back player whose state is reloaded before their assignment is not enrolled meanwhile", async () => {
    const { game, second, third } = await twoPhases();
    await second.take("roll_back");
    await third.launch();
    await third.report();
    await game.query("delete from auth.users where id = $1", [playerId(41)]);
    await third.report();
    await addPlayers(game, [playerId(41)]);
    await third.report();
    expect(await enrolNewcomers(game.context)).toBe(0);
  });

  test("a player who is placed by hand in a concluded phase stays there", async () => {
    const { game, second, third } = await twoPhases();
    await second.take("conclude", { cohort: null });
    await addPlayers(game, [playerId(101)]);
    await second.take("move", { players: playerId(101), cohort: "control" });
    await third.launch();
    expect(await inPhase(game, 2)).toMatchObject([{ user_id: playerId(101) }]);
  });
});

describeOnServer("attempts of one phase", () => {
  test("a conclusion and the arms' sizes go by the attempt", async () => {
    const { game, second } = await twoPhases();
    await second.take("roll_back");
    const { players } = await second.launch({ percentage: "50" });
    await second.take("conclude", { cohort: "treatment" });
    expect((await cohortCounts(game))["2 treatment"]).toBe(players);
    expect((await second.report()).present).toMatchObject([{ cohort: "treatment", players }]);
    expect((await second.report("1")).present).toMatchObject([
      { cohort: "control", players: (await cohortCounts(game))["2 control"] },
    ]);
  });

  test("a draft leaves the concluded attempt its roll-back and its gate, and can still enrol its players", async () => {
    const { game, second } = await twoPhases();
    await second.take("conclude", { cohort: "treatment" });
    await second.take("create");
    expect(await second.report()).toMatchObject({ rollout: { status: "draft" }, inForce: { attempt: 1 } });
    expect((await gateReport(game.context, 2, {})).coverage.players).toBe(80);
    expect((await second.take("roll_back")).players).toBe(80);
    expect((await second.take("start")).players).toBe(100);
  });

  test("a roll-back leaves nobody in the phase in a treatment, and says whom of an earlier attempt it moves", async () => {
    const { game, second } = await twoPhases();
    await second.take("conclude", { cohort: "treatment" });
    await second.launch({ percentage: "50" });
    const [{ players }] = (await second.report("1")).present;
    expect((await second.preview("roll_back")).notes[0]).toContain(
      `attempt 1, which still has ${players} players`,
    );
    await second.take("roll_back");
    expect(Object.keys(await cohortCounts(game))).toEqual(["2 control"]);
    expect((await second.report("1")).rollout.status).toBe("rolled_back");
    expect(await historyOf(second, "1")).toContainEqual(["Rolled back with attempt 2", players]);
  });
});
