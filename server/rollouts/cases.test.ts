import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/time/units";
import { rolloutResults } from "@/server/rollouts/results";
import { playerId } from "@/testing/game-rows";
import { arms, assign, play, playerIds, steering } from "@/testing/rollout-game";
import { describeOnServer, testGame } from "@/testing/test-game";

const TODAY = Math.floor(Date.now() / DAY_MS) * DAY_MS;
const daysAgo = (days: number) => TODAY - days * DAY_MS + 12 * HOUR_MS;
const [CONTROL, TREATED] = [playerIds(1, 50), playerIds(51, 100)];
const EVERYONE = [...CONTROL, ...TREATED];

/** A phase 2 that the game assigned ten days ago, with a log that reaches yesterday. */
async function assignedGame(control = CONTROL, treated = TREATED, at = daysAgo(10)) {
  const game = await testGame();
  await assign(game, control, "control", at);
  await assign(game, treated, "treatment", at);
  await play(game, [playerId(9_999)], daysAgo(1));
  return { game, ...steering(game.context, 2) };
}

describeOnServer("results in awkward cases", () => {
  test("one player an arm is not enough data", async () => {
    const { game, report } = await assignedGame([playerId(1)], [playerId(2)]);
    await play(game, playerIds(1, 2), daysAgo(9), (index) => 2 + index);
    const { outcomes, advice } = await report();
    expect(outcomes.messages_per_session.treatment).toMatchObject({
      control: 2,
      treatment: 3,
      p: null,
      interval: null,
    });
    expect(outcomes.retention_d1.treatment.reason).toMatch(/^Not enough data/);
    expect(advice.action).toBe("wait");
  });

  test("fifty an arm, all alike, have no variance", async () => {
    const { game, report } = await assignedGame();
    await play(game, EVERYONE, daysAgo(9), () => 3);
    const { skip_spread: _, ...outcomes } = (await report()).outcomes;
    for (const { treatment } of Object.values(outcomes))
      expect(treatment).toMatchObject({ interval: null, p: null, reason: "no variance" });
    expect(outcomes.messages_per_session.treatment.judgement.verdict).toBe("undecided");
  });

  test("a changed split raises no alarm once stated, and late joiners do not tilt the comparison", async () => {
    const { game, take, report } = await assignedGame(playerIds(1, 900), playerIds(901, 1000));
    await assign(game, playerIds(1001, 1500), "control", daysAgo(5));
    await assign(game, playerIds(1501, 2000), "treatment", daysAgo(5));
    await play(game, playerIds(1, 1000), daysAgo(3), () => 1);
    await play(game, playerIds(1001, 2000), daysAgo(3), () => 3);
    expect(await report()).toMatchObject({ srm: { alarm: true }, advice: { action: "investigate" } });

    await take("reweight", { arms: arms({ control: 90, treatment: 10 }), since: null });
    await take("reweight", {
      arms: arms({ control: 50, treatment: 50 }),
      since: new Date(daysAgo(5)).toISOString().slice(0, 10),
    });
    const { srm, outcomes } = await report();
    expect(srm).toMatchObject({ alarm: false, chiSquared: expect.closeTo(0) });
    // Pooled without weights, the same behaviour in both arms would read 1.71 against 2.67.
    expect(outcomes.messages_per_session.treatment).toMatchObject({
      control: expect.closeTo(2),
      treatment: expect.closeTo(2),
    });
  });

  test("declared weights that do not fit are announced, raise the alarm and withhold the verdict", async () => {
    const { game, take, preview, report } = await assignedGame(playerIds(1, 100), playerIds(101, 200));
    await report();
    const uneven = { arms: arms({ control: 80, treatment: 20 }), since: null };
    await take("safeguard", { autoRollback: true });
    await expect(take("reweight", uneven)).rejects.toThrow("Their alert would roll the phase back");
    await take("safeguard", { autoRollback: false });
    await play(game, playerIds(1, 200), daysAgo(3), (index) => (index < 100 ? 9 : 1) + (index % 2));
    expect((await report()).advice.action).toBe("roll_back");

    expect((await preview("reweight", uneven)).warnings.join()).toContain(
      "control got 100 for an expected 160",
    );
    await take("reweight", uneven);
    const { srm, outcomes } = await report();
    expect(srm).toMatchObject({ alarm: true, chiSquared: expect.closeTo(60 ** 2 / 160 + 60 ** 2 / 40) });
    expect(outcomes.messages_per_session.treatment.judgement.verdict).toBe("undecided");
  });

  test("an arm that nobody is in cannot be declared", async () => {
    const { take } = await assignedGame();
    await expect(
      take("reweight", { arms: arms({ control: 50, treatmnet: 50 }), since: null }),
    ).rejects.toMatchObject({
      field: "arms.1.cohort",
      message: "nobody is in treatmnet: the game has assigned control, treatment",
    });
  });

  test("moving players by hand, or the game moving them, leaves the sample ratio as first assigned", async () => {
    const { game, take, report } = await assignedGame(playerIds(1, 147), playerIds(148, 293));
    const { srm } = await report();
    await take("move", { players: playerIds(148, 217).join("\n"), cohort: "control" });
    await take("move", { players: playerId(9_999), cohort: "control" });
    await game.query("update bayesian_ab_assignments set cohort = 'control' where user_id = any($1)", [
      playerIds(218, 260),
    ]);
    expect(await report()).toMatchObject({ srm, arms: [{ players: 147 }, { players: 33 }], withheld: null });
    expect(srm).toMatchObject({ alarm: false, arms: [{ players: 147 }, { players: 146 }] });
  });

  test("an arm that is not logged, or stops being logged, is no loss", async () => {
    const { game, report } = await assignedGame();
    await play(game, CONTROL, daysAgo(3), (index) => 1 + (index % 3));
    const never = await report();
    expect(never.outcomes.retention_d7.treatment).toMatchObject({
      control: 1,
      treatment: null,
      difference: null,
    });
    expect(never.withheld).toBe("an arm is not being logged");

    await play(game, EVERYONE, daysAgo(9));
    await play(game, TREATED.slice(0, 1), daysAgo(8));
    expect(await report()).toMatchObject({
      withheld: never.withheld,
      arms: [{ silentDays: 0 }, { silentDays: 1 }],
    });
  });

  test("a session runs across midnight, and ends after more than 30 idle minutes", async () => {
    const { game, report } = await assignedGame();
    for (const minutes of [-10, 20, 51])
      await play(game, [playerId(1)], TODAY - 5 * DAY_MS + minutes * MINUTE_MS);
    expect((await report()).arms[0]).toMatchObject({
      players: 50,
      activePlayers: 1,
      messages: 3,
      sessions: 2,
    });
  });

  test("days on which no arm has a message are pointed out", async () => {
    const { game, report } = await assignedGame();
    await play(game, EVERYONE, daysAgo(9));
    expect((await report()).checks.at(-1).detail).toContain("No arm has a message on 8 days");
  });

  test("players seen in two arms are left out and counted, and make no new arm", async () => {
    const { game, report } = await assignedGame();
    await report();
    await game.query("update bayesian_ab_assignments set cohort = 'qa' where user_id = any($1)", [
      playerIds(1, 2),
    ]);
    const found = await report();
    expect(found).toMatchObject({ leftOut: { twoArms: 2 }, arms: [{ players: 48 }, { players: 50 }] });
    expect(found.checks).toContainEqual(expect.objectContaining({ id: "two_arms", level: "warning" }));
  });

  test("players assigned before they ever played count from the start, and their play when it comes", async () => {
    const { game, report } = await assignedGame(playerIds(1, 3), playerIds(4, 5));
    const messages = async () => (await report()).arms.map((arm) => [arm.players, arm.messages]);
    expect(await messages()).toEqual([
      [3, 0],
      [2, 0],
    ]);

    await play(game, [2, 5, 6].map(playerId), daysAgo(2), (index) => index + 1);
    expect(await messages()).toEqual([
      [3, 1],
      [2, 2],
    ]);
  });

  test("a deleted player leaves the results", async () => {
    const { game, report } = await assignedGame();
    await report();
    await game.query("delete from auth.users where id = $1", [playerId(1)]);
    expect((await report()).arms).toMatchObject([{ players: 49 }, { players: 50 }]);
  });

  test("days that the log no longer holds count neither as play nor as absence", async () => {
    const { game, report } = await assignedGame(CONTROL, TREATED, daysAgo(120));
    await play(game, EVERYONE, daysAgo(91));
    await play(game, EVERYONE, daysAgo(50), () => 2);
    const { outcomes, arms: figures, enrolledBeforeLog } = await report();
    expect(enrolledBeforeLog).toBe(100);
    expect(outcomes.retention_d7.treatment).toMatchObject({ control: null, players: 0 });
    expect(figures[0].messages).toBe(100);
    expect(figures[0].playerDays / 50).toBeCloseTo((Date.now() - TODAY) / DAY_MS + 90, 2);
  });

  test("a log that fell silent ends the results with its last day", async () => {
    const { game, report } = await assignedGame();
    await game.query("truncate bayesian_shadow_log");
    await play(game, EVERYONE, daysAgo(10));
    await play(game, EVERYONE, daysAgo(9));
    const { window, outcomes } = await report();
    expect(window).toMatchObject({ endsAtNewestData: true, loggedDays: 2 });
    expect(outcomes.messages_per_day.treatment.control).toBeCloseTo(2 / 1.5);
    expect(outcomes.retention_d7.treatment.control).toBeNull();
  });

  test("no verdict is given while the log is still being summarised", async () => {
    const { game, report } = await assignedGame();
    await play(game, EVERYONE, daysAgo(3), (index) => (index < 50 ? 20 : 1) + (index % 2));
    expect((await report()).advice.action).toBe("roll_back");
    await game.query("insert into shadowboard.stale_slices values ($1)", [TODAY - 6 * DAY_MS]);
    expect((await rolloutResults(game.context, 2)).advice).toEqual({
      action: "wait",
      sentence: "No verdict while the log is still being summarised.",
    });
  });

  test("retried writes in one of two identical arms change nothing", async () => {
    const { game, report } = await assignedGame();
    await play(game, EVERYONE, daysAgo(3), (index) => 6 + (index % 5));
    await game.query("update bayesian_shadow_log set message_id = gen_random_uuid()");
    await game.query(
      `insert into bayesian_shadow_log (user_id, message_id, "timestamp")
       select user_id, message_id, "timestamp" + interval '1 second' from bayesian_shadow_log
       where user_id = any($1) and id % 8 = 0`,
      [CONTROL],
    );
    expect((await report()).outcomes.messages_per_session.treatment).toMatchObject({
      control: 8,
      treatment: 8,
    });
  });

  test("an arm's gap and latency leave out players of another phase who share its cohort's name", async () => {
    const { game, report } = await assignedGame();
    const others = playerIds(201, 260);
    await assign(game, others, "control", daysAgo(10), 3);
    await play(game, EVERYONE, daysAgo(3), () => 2, {
      det_composite: 40,
      bay_composite: 42,
      bayesian_latency_ms: 5,
    });
    await play(game, others, daysAgo(3), () => 9, {
      det_composite: 40,
      bay_composite: 70,
      bayesian_latency_ms: 80,
    });
    const same = { mae: { value: 2 }, p50: 5, p99: 5 };
    expect((await report()).scoring).toMatchObject([
      { cohort: "control", ...same },
      { cohort: "treatment", ...same },
    ]);
  });
});
