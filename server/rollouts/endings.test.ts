import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS } from "@/lib/time/units";
import { freezeEndedRollouts } from "@/server/rollouts/freeze";
import { concludeVacatedPhases } from "@/server/rollouts/own-steps";
import { rolloutResults } from "@/server/rollouts/results";
import { addPlayers, assign, cohortCounts, play, playerIds, steering } from "@/testing/rollout-game";
import { describeOnServer, testGame } from "@/testing/test-game";

const EVERYONE = playerIds(1, 80);

async function playedPhase() {
  const game = await testGame();
  await addPlayers(game, playerIds(1, 100));
  await assign(game, playerIds(1, 40), "control", Date.now() - 9 * DAY_MS);
  await assign(game, playerIds(41, 80), "treatment", Date.now() - 9 * DAY_MS);
  await play(game, EVERYONE, Date.now() - 8 * DAY_MS, (index) => 1 + (index % 4));
  await play(game, EVERYONE, Date.now() - HOUR_MS);
  const phase = steering(game.context, 2);
  return { game, ...phase, before: await phase.report() };
}

const figuresOf = ({ arms, leftOut, outcomes }) => ({
  arms: arms.map(({ cohort, players, messages, sessions }) => ({ cohort, players, messages, sessions })),
  leftOut,
  interval: outcomes.messages_per_session.treatment.interval,
});

describeOnServer("the end of a rollout", () => {
  test("a roll-back returns everyone to control, and later play counts in neither arm", async () => {
    const { game, take, preview, report, before } = await playedPhase();
    expect((await preview("roll_back")).players).toBe(40);
    expect((await take("roll_back")).players).toBe(40);
    expect(await cohortCounts(game)).toEqual({ "2 control": 80 });
    await play(game, EVERYONE, Date.now() + 1);
    expect(figuresOf(await report())).toEqual(figuresOf(before));
  });

  test("results freeze only once the summaries have caught up, and then outlive the log", async () => {
    const { game, take, report } = await playedPhase();
    await play(game, EVERYONE, Date.now() - 3 * DAY_MS);
    await take("conclude", { cohort: "treatment" });
    await freezeEndedRollouts(game.context);
    expect((await rolloutResults(game.context, 2)).frozenAt).toBeNull();

    const synced = await report();
    await freezeEndedRollouts(game.context);
    await game.query("truncate bayesian_shadow_log");
    const frozen = await report();
    expect(frozen).toMatchObject({
      frozenAt: expect.any(Number),
      outcomes: synced.outcomes,
      arms: synced.arms,
    });
    expect(frozen.arms[0].sessions).toBe(120);
    expect(await cohortCounts(game)).toEqual({ "2 treatment": 80 });
  });

  test("a player is in one rollout at a time, and the next phase leaves the earlier results whole", async () => {
    const { game, take, report, before } = await playedPhase();
    const next = steering(game.context, 3);
    await next.take("create", { percentage: "99.99" });
    expect((await next.preview("start")).notes).toEqual([
      "Left alone for being in phase 2: 80 eligible players.",
    ]);
    await next.take("start");
    await take("conclude", { cohort: null });
    await next.take("ramp", { percentage: "100" });
    await play(game, EVERYONE, Date.now() + 1);

    expect(figuresOf(await report())).toEqual(figuresOf(before));
    const { arms, leftOut } = await next.report();
    expect([arms[0].players + arms[1].players, arms[0].messages + arms[1].messages, leftOut.twoArms]).toEqual(
      [100, 80, 0],
    );
  });

  test("a phase that the game moves everyone out of is concluded with its results whole", async () => {
    const { game, report, before } = await playedPhase();
    await game.query("update bayesian_ab_assignments set phase = 3 where cohort = 'control'");
    await report();
    await concludeVacatedPhases(game.context);
    expect(await report()).toMatchObject({ rollout: { status: "running" }, movedOn: 40 });

    await game.query("update bayesian_ab_assignments set phase = 3");
    await report();
    await concludeVacatedPhases(game.context);
    const after = await report();
    expect(after.rollout.status).toBe("concluded");
    expect(figuresOf(after)).toEqual(figuresOf(before));
  });

  test("a phase whose players have vanished is not concluded", async () => {
    const { game, report } = await playedPhase();
    await game.query("update bayesian_ab_assignments set phase = 3 where cohort = 'control'");
    await report();
    await game.query("delete from auth.users where id = any($1)", [playerIds(41, 80)]);
    await report();
    await concludeVacatedPhases(game.context);
    expect((await report()).rollout.status).toBe("running");
  });

  test("a phase can be tried again, and each attempt keeps its own players", async () => {
    const { take, launch, report, before } = await playedPhase();
    await take("roll_back");
    expect((await launch()).players).toBe(100);
    expect(await report()).toMatchObject({
      rollout: { attempt: 2 },
      leftOut: { twoArms: 0 },
      arms: [{ messages: 0 }, { messages: 0 }],
    });
    expect(figuresOf(await report("1"))).toEqual(figuresOf(before));
  });
});
