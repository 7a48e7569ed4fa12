import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { newOutcomeSchema } from "@/lib/rollouts/outcome-inputs";
import { DAY_MS, HOUR_MS } from "@/lib/time/units";
import { readConditions } from "@/server/alerts/read-conditions";
import { forgetPlayer } from "@/server/erasure/forget";
import { gateReport } from "@/server/gates/report";
import { freezeEndedRollouts } from "@/server/rollouts/freeze";
import { keepEvidence } from "@/server/rollouts/keep";
import { addOutcome, removeOutcome } from "@/server/rollouts/outcomes";
import { rolloutReport } from "@/server/rollouts/report";
import { playerId } from "@/testing/game-rows";
import { PM, signature } from "@/testing/gate-games";
import { addPlayers, assign, play, playerIds, steering } from "@/testing/rollout-game";
import { insertSignals } from "@/testing/signal-rows";
import { describeOnServer, testGame } from "@/testing/test-game";

const daysAgo = (days: number) => (Math.floor(Date.now() / DAY_MS) - days) * DAY_MS + 12 * HOUR_MS;
const [CONTROL, TREATED] = [playerIds(1, 120), playerIds(121, 240)];
const close = (value: number) => expect.closeTo(value, 8);

/** Two arms that were assigned `days` ago. `both` has the same players of each do the same. */
async function twinArms(days: number) {
  const game = await testGame();
  await assign(game, CONTROL, "control", daysAgo(days));
  await assign(game, TREATED, "treatment", daysAgo(days));
  await play(game, [playerId(9_999)], daysAgo(1));
  async function both(players: number, day: number, length?, row?) {
    for (const arm of [CONTROL, TREATED]) await play(game, arm.slice(0, players), daysAgo(day), length, row);
  }
  const add = (fields) =>
    addOutcome(game.context, PM, newOutcomeSchema.parse({ better: "higher", key: randomUUID(), ...fields }));
  return { game, both, add, ...steering(game.context, 2) };
}

describeOnServer("outcomes", () => {
  test("a bot is capped and named, and pruning changes nothing until the results freeze", async () => {
    const { game, both, report, take } = await twinArms(100);
    await both(90, 130, () => 1, { chapter: 1, total_messages: 5 });
    await both(80, 105, (index) => 2 + (index % 4), { chapter: 2, total_messages: 20 });
    await both(60, 93, (index) => 2 + (index % 4) + (index % 3));
    await both(120, 89, (index) => 3 + (index % 5));
    await both(120, 20, (index) => 3 + (index % 2));
    await play(game, [playerId(1)], daysAgo(10), () => 600);
    await report();
    await keepEvidence(game.context);
    const now = Date.now();
    game.context.now = () => now;
    const before = await report();
    const { relative, raw } = before.outcomes.messages_per_session.treatment;
    // Each arm has 1,290 messages in 300 sessions, and the bot adds 600 in one.
    expect(raw.relative.difference).toBeCloseTo(1_290 / 300 / (1_890 / 301) - 1, 8);
    // Its 608 messages in 4 sessions are scaled down to the 18 of the third busiest.
    expect(relative.difference).toBeCloseTo(1_290 / 300 / (1_300 / (297 + (4 * 18) / 608)) - 1, 8);
    expect(before.cap.accounts[0]).toEqual({ userId: playerId(1), cohort: "control", messages: 608 });
    expect(before.outcomes.retention_d7.treatment.raw).toMatchObject({ control: 0.5, treatment: 0.5 });

    // In the middle of the sessions of day 89.
    await game.query('delete from bayesian_shadow_log where "timestamp" < $1', [
      new Date(daysAgo(89) + 90_000),
    ]);
    await report();
    await keepEvidence(game.context);
    const figures = ({ arms, outcomes, groups, withHistory }) =>
      JSON.stringify(
        [arms, outcomes.retention_d7, outcomes.messages_per_session, groups, withHistory],
        (_, value) => (typeof value === "number" ? Number(value.toFixed(5)) : value),
      );
    expect(JSON.parse(figures(await report()))).toEqual(JSON.parse(figures(before)));

    const keptPlayers = async () =>
      (await game.query("select distinct user_id from shadowboard.kept_activity")).length;
    await forgetPlayer(game.context, { userId: playerId(2), reason: "Asked" }, PM.name);
    expect(await keptPlayers()).toBe(239);
    game.context.now = Date.now;
    await take("conclude", { cohort: null });
    await report();
    await freezeEndedRollouts(game.context);
    const frozen = await rolloutReport(game.context, "2", { trends: "1" });
    expect(frozen).toMatchObject({
      frozenAt: expect.any(Number),
      cap: { accounts: [] },
      arms: [{ players: 119 }, {}],
    });
    expect(frozen.trends.outcomes.retention_d7.treatment.overTime.at(-1)).toMatchObject({
      value: close(frozen.outcomes.retention_d7.treatment.difference),
    });
    expect(await keptPlayers()).toBe(0);
  });

  test("the team's own outcomes are measured, and a rollout's own guardrails reach its advice and alerts", async () => {
    const { game, both, add, report, take } = await twinArms(10);
    await addPlayers(game, CONTROL, { state_json: { stress: { acute: 0.2 }, skip: { alpha: 1, beta: 3 } } });
    await addPlayers(game, TREATED, { state_json: { stress: { acute: 0.3 }, skip: { alpha: 3, beta: 1 } } });
    expect((await report()).outcomes.skip_spread.treatment.control).toBeNull();
    await both(120, 12, () => 1, { chapter: 2 });
    await both(60, 9, (index) => 2 + (index % 2), { chapter: 2 });
    await play(game, CONTROL.slice(0, 90), daysAgo(8), () => 1, { chapter: 3 });
    await play(game, TREATED.slice(0, 30), daysAgo(4), () => 1, { chapter: 3 });
    await play(game, TREATED.slice(0, 1), daysAgo(8));
    await play(game, CONTROL.slice(0, 1), daysAgo(4));
    const sent = (name, ids, values) =>
      ids.flatMap((user_id, index) =>
        values(index).map((value) => ({ name, value, user_id, at: new Date(daysAgo(5)) })),
      );
    await insertSignals(game, [
      ...sent("rating", CONTROL, (index) => [1, 2 + 2 * (index % 2)]),
      ...sent("rating", TREATED, (index) => [3 + (index % 2)]),
      ...sent("skipped", CONTROL, () => [0, 0]),
      ...sent("skipped", TREATED, (index) => [index % 2, index % 2]),
    ]);
    await add({ label: "Late return", kind: "retention_after", days: "5" });
    await add({ label: "Advance", kind: "next_chapter", days: "3" });
    await add({ label: "Sessions", kind: "sessions" });
    await add({ label: "Days", kind: "days_active" });
    await add({ label: "Stress", kind: "state", measure: "acuteStress", better: "lower" });
    await add({ label: "Rating", kind: "signal", signal: "Rating" });
    await expect(add({ label: "days", kind: "sessions" })).rejects.toThrow("another outcome has this name");

    const { outcomes, arms, realSkips } = await report();
    const perDay = (count: number) => count / arms[0].playerDays;
    const expected = {
      late_return: [1 / 120, 0.25],
      advance: [0.75, 0],
      sessions: [perDay(151), perDay(91)],
      days: [perDay(151), perDay(91)],
      stress: [0.2, 0.3],
      rating: [2, 3.5],
      skip_spread: [0, (0.25 * 120) / 119],
    };
    for (const [name, [control, treatment]] of Object.entries(expected))
      expect(outcomes[name].treatment, name).toMatchObject({
        control: close(control),
        treatment: close(treatment),
      });
    expect(realSkips).toBe(true);

    const criteria = { goal: "rating", margins: { advance: "10" } };
    await expect(take("criteria", { criteria: { ...criteria, goal: "none" } })).rejects.toThrow(
      "no outcome is named none",
    );
    await take("criteria", { criteria });
    const own = await report();
    expect(own.rollout.criteriaChangedAt).not.toBeNull();
    expect(own.steps[0].summary).toBe("Changed the goal to rating and the margins to advance 10");
    expect(own.advice.sentence).toMatch(
      /^Roll back: advance is −75.0 pts .* past its margin of −10.0 pts\.$/,
    );
    expect(own.outcomes.rating.treatment.judgement.verdict).toBe("pass");
    const alerts = (await readConditions(game.context)).filter(({ verdict }) => verdict);
    expect(alerts).toMatchObject([
      { condition: "phase-2.1:advance:treatment", state: "firing", verdict: "fail" },
    ]);
    expect((await gateReport(game.context, 2, {})).criteria[0].limits).toEqual([
      { side: "atLeast", value: -0.05 },
    ]);
    await expect(removeOutcome(game.context, PM, { name: "advance", ...signature() })).rejects.toThrow(
      "Phase 2 is judged by",
    );
    await removeOutcome(game.context, PM, { name: "days", ...signature() });
    expect((await report()).outcomes.days).toBeUndefined();
  });

  test("a harmed group is named although the whole gains, and novelty shows", async () => {
    const { game, report } = await twinArms(10);
    await game.query(
      `with saved as (insert into shadowboard.segments (name, saved_by, saved_at) values ('Testers', 'Pat', $1), ('Picked later', 'Pat', now()) returning id)
       insert into shadowboard.listed_players (segment_id, user_id) select id, unnest($2::uuid[]) from saved`,
      [new Date(daysAgo(20)), playerIds(111, 130)],
    );
    const isLate = (index: number) => index < 40;
    for (const arm of [CONTROL, TREATED]) {
      await play(game, arm.slice(0, 40), daysAgo(12), () => 1, { chapter: 4 });
      await play(game, arm.slice(40), daysAgo(12), () => 1, { chapter: 1 });
      // Everyone is in another chapter by now, which no group may go by.
      await play(game, arm, daysAgo(2), (index) => 1 + (index % 2), { chapter: 5 });
    }
    await play(game, CONTROL, daysAgo(9), (index) => 8 + (index % 2));
    await play(game, TREATED, daysAgo(9), (index) => (isLate(index) ? 3 : 14) + (index % 2));
    const { harmed, advice, outcomes, groups } = await report();
    expect(groups.filter(({ by }) => by === "segment")).toMatchObject([{ value: "Testers", players: 20 }]);
    expect(outcomes.messages_per_session.treatment.judgement.verdict).not.toBe("fail");
    expect(harmed).toMatchObject([
      { by: "chapter", value: "4", players: 80, estimate: { value: close(5 / 10 - 1) } },
    ]);
    expect(advice).toMatchObject({
      action: "review_group",
      sentence: expect.stringContaining("chapter “4 Intimacy”"),
    });

    const { trends } = await rolloutReport(game.context, "2", { trends: "1" });
    const { overTime, sinceAssignment } = trends.outcomes.messages_per_session.treatment;
    const early = (3.5 * 40 + 14.5 * 80) / 120 / 8.5 - 1;
    expect(sinceAssignment.map(({ value }) => value)).toEqual([null, close(early), null, close(0)]);
    expect([overTime[0].value, overTime[1].value]).toEqual([null, close(early)]);
  });
});
