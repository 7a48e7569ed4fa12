import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS } from "@/lib/time/units";
import { backTest } from "@/server/alerts/back-test";
import { removeRule, saveRule, silenceCondition } from "@/server/alerts/change-rules";
import { alertsReport } from "@/server/alerts/report";
import { metricsExposition } from "@/server/prometheus/exposition";
import { listRollouts } from "@/server/rollouts/find";
import { takeOwnStep } from "@/server/rollouts/own-steps";
import { syncSummaries } from "@/server/summaries/sync";
import { insertAssignments, insertLog, insertStates, playerId } from "@/testing/game-rows";
import { CONTROL, PM, playPhase, scoredRows, signature } from "@/testing/gate-games";
import { insertSignals } from "@/testing/signal-rows";
import { describeOnServer, withRollups } from "@/testing/test-game";
import { watchedGame } from "@/testing/watched-game";

const MIDNIGHT = Math.floor(Date.now() / DAY_MS) * DAY_MS - DAY_MS;
const NOON = MIDNIGHT + 12 * HOUR_MS;

async function optIn(game, phase) {
  await takeOwnStep(game.context, phase, signature(), ({ version }) => ({
    kind: "safeguard",
    phase,
    basedOn: version,
    autoRollback: true,
  }));
}

const statuses = async ({ context }) => (await listRollouts(context)).map(({ status }) => status);

describeOnServer("alert rules", () => {
  test("the back-test finds each stretch in which a rule would have fired", async () => {
    const game = withRollups(await watchedGame(NOON));
    // The gap on each of the last eight days that have ended.
    for (const [index, gap] of [2, 9, 7.8, 9, 2, 2, 30, 2].entries())
      await insertLog(
        game,
        scoredRows([NOON - (8 - index) * DAY_MS], { players: 300, difference: () => gap }),
      );
    await syncSummaries(game.context);
    const stretches = async (query, unit = DAY_MS) =>
      (await backTest(game.context, query)).episodes.map(({ fired, recoveredAt }) =>
        [fired.end, recoveredAt].map((at) => at && (at - MIDNIGHT) / unit),
      );

    expect(await stretches({ measure: "mae", limit: 8 })).toEqual([
      [-6, -3],
      [-1, 0],
    ]);
    expect(await stretches({ measure: "mae", limit: 20, window: "2h" }, HOUR_MS)).toEqual([[-35, -11]]);
    // The means of the last 7 days are 2, 5.5, 6.27, 6.95, 5.96, 5.3, 8.83 and 8.83.
    expect(await stretches({ measure: "mae", limit: 6.5, window: "7d" })).toEqual([
      [-4, -3],
      [-1, null],
    ]);
    expect(await stretches({ measure: "messages", side: "below", limit: 2_000, window: "7d" })).toEqual([]);
    expect((await backTest(game.context, { measure: "tension", limit: 1 })).checks).toBeNull();
    expect(() => backTest(game.context, { measure: "churn", window: "24h" })).toThrow("at least 28d");
  });

  test("a rule rolls back only if it may and is not silenced, and its alert ends with it", async () => {
    const game = await watchedGame();
    const { context, clock, receiver } = game;
    await playPhase(game, 2, clock.now, { control: CONTROL, treated: CONTROL });
    await optIn(game, 2);
    const send = (name, value) => insertSignals(game, [{ name, value, at: new Date(clock.now) }]);
    const firing = async (options) => (await game.turn(options)).filter((name) => name !== "silence");
    const heard = () => receiver.taken.map(({ text }) => text).filter((text) => text.includes("Signal cost"));
    await send("cost", 1);
    await firing();
    const query = { measure: "cost", limit: 5, window: "2h", level: "critical" };
    await expect(
      saveRule(context, PM, { query: { ...query, level: "warning" }, rollsBack: 2, ...signature() }),
    ).rejects.toThrow("Only a critical");
    const saved = { query, rollsBack: 2, ...signature() };
    for (const _ of [1, 2]) await saveRule(context, PM, saved);
    await saveRule(context, PM, { query: { ...query, limit: 6 }, rollsBack: null, ...signature() });
    const silence = { condition: "rule-1", hours: 1, basedOn: null };
    await silenceCondition(context, PM, { ...silence, ...signature() });
    await expect(silenceCondition(context, PM, { ...silence, ...signature() })).rejects.toThrow(
      "silenced it meanwhile",
    );

    await send("cost", 99);
    await send("safety_interventions", 0.25);
    await send("rules_agreement", 0.6);
    await send("write_retries", 1);
    expect(await firing()).toEqual(["safety-interventions", "rule-1", "rule-2", "rules-agreement"]);
    expect([await statuses(game), heard()]).toEqual([["running"], [expect.stringContaining("above 6")]]);
    const { text } = await metricsExposition(context);
    for (const line of [
      'firing{condition="rule-1",level="critical"} 1',
      'silenced{condition="rule-1"} 1',
      'value{condition="rule-1"} 50',
      'limit{condition="rule-2"} 6',
    ])
      expect(text).toContain(`shadowboard_alert_${line}`);

    await removeRule(context, PM, { id: 2, ...signature() });
    await expect(removeRule(context, PM, { id: 2, ...signature() })).rejects.toThrow("changed or removed");
    clock.now += HOUR_MS;
    await send("cost", 99);
    await firing();
    expect(await statuses(game)).toEqual(["rolled_back"]);
    expect(heard().slice(1, 3)).toEqual([
      expect.stringContaining("Its rule was changed or removed"),
      expect.stringMatching(/^Critical: Signal cost above 5/),
    ]);
  });

  test("the plans' conditions on latency, states and churn fire, and roll nothing back", async () => {
    const game = await watchedGame();
    const { now } = game.clock;
    const ids = Array.from({ length: 1_200 }, (_, index) => playerId(index + 1));
    const cohort = (index) => ["control", "same", "worse"][index % 3];
    await insertAssignments(
      game,
      ids.map((user_id, index) => ({
        user_id,
        cohort: cohort(index),
        phase: 2,
        assigned_at: new Date(now - 9 * DAY_MS),
      })),
    );
    // One in five has churned, and in the worse arm three in five.
    const last = (index) => now - (index % 5 < (cohort(index) === "worse" ? 3 : 1) ? 8 * DAY_MS : 0);
    await insertLog(
      game,
      ids.map((user_id, index) => ({ user_id, timestamp: new Date(last(index)), bayesian_latency_ms: 150 })),
    );
    await insertStates(
      game,
      ids.slice(0, 50).map((user_id) => ({
        user_id,
        state_json: { surprise: { history: [2.5, 2.5, 2.5, 2.5, 0, 0, 0] } },
      })),
    );
    await syncSummaries(game.context);
    await optIn(game, 2);
    expect(await game.turn()).toEqual(["latency-critical", "crises", "phase-2.1:churn:worse", "latency"]);
    const { readings } = await alertsReport(game.context);
    expect(readings.find(({ condition }) => condition.endsWith("churn:worse")).value).toBeCloseTo(2, 9);
    expect(await statuses(game)).toEqual(["running"]);
  });
});
