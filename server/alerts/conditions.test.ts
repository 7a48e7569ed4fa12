import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/time/units";
import { alertsReport } from "@/server/alerts/report";
import { insertLog, insertStates, playerId } from "@/testing/game-rows";
import { CONTROL, playPhase, scoredRows } from "@/testing/gate-games";
import { describeOnServer } from "@/testing/test-game";
import { watchedGame } from "@/testing/watched-game";

const times = (at: number, count = 8) => Array.from({ length: count }, () => at);

describeOnServer("alert conditions", () => {
  test("MAE and latency need a sample, fire above their limits, and do not flap at them", async () => {
    const game = await watchedGame();
    const broken = { difference: () => 40, latency: 900 };
    const after = async (mae: number, latency: number) => {
      game.clock.now += 2 * HOUR_MS;
      await insertLog(game, scoredRows(times(game.clock.now), { difference: () => mae, latency }));
      return game.turn();
    };
    await insertLog(game, scoredRows([game.clock.now], { ...broken, players: 3 }));
    expect(await game.turn()).toEqual([]);
    await insertLog(game, scoredRows(times(game.clock.now, 200), { ...broken, players: 3, latency: 5 }));
    expect(await game.turn()).toEqual([]);

    expect(await after(10, 50)).toEqual([]);
    expect(await after(10.01, 50.01)).toEqual(["mae", "latency"]);
    expect(await after(9.9, 47)).toEqual(["mae"]);
    expect(await after(9.4, 47)).toEqual([]);
  });

  test("one heavy account raises no MAE alert, however far it moves the figure", async () => {
    const game = await watchedGame();
    const { now } = game.clock;
    await insertLog(game, scoredRows([now], { players: 400 }));
    const mae = async () =>
      (await alertsReport(game.context)).readings.find(({ condition }) => condition === "mae");
    // With n messages 40 points off, the MAE is (400 + 40n) / (400 + n).
    for (const [more, figure] of [
      [200, "14.00"],
      [1_000, "30.25"],
      [14_400, "39.03"],
    ] as const) {
      await insertLog(
        game,
        scoredRows(times(now, more), { players: 1, difference: () => 40 }).map((row) => ({
          ...row,
          user_id: playerId(999),
        })),
      );
      expect(await game.turn()).toEqual([]);
      expect(await mae()).toMatchObject({
        state: "near",
        detail: expect.stringContaining(`${figure} points`),
      });
    }
  });

  test("one heavy account in control raises no guardrail alert", async () => {
    const game = await watchedGame();
    await playPhase(game, 2, game.clock.now, { control: CONTROL, treated: CONTROL });
    for (const messages of [500, 2_000, 20_000]) {
      await game.query(
        "insert into bayesian_shadow_log (user_id, timestamp) select $1, $2 from generate_series(1, $3)",
        [playerId(200_000), new Date(game.clock.now - 5 * DAY_MS), messages],
      );
      expect(await game.turn()).toEqual([]);
    }
  });

  test("silence fires, but our own downtime does not, and neither does one failed sync", async () => {
    const game = await watchedGame();
    await insertLog(game, scoredRows(times(game.clock.now)));
    expect(await game.turn({ wait: 60 * MINUTE_MS })).toEqual([]);
    expect(await game.turn({ wait: 5 * HOUR_MS, sync: false })).toEqual([]);
    expect(await game.turn()).toEqual(["silence"]);

    await game.query("update shadowboard.log_sync set failure = 'permission denied'");
    expect(await game.turn({ wait: 30_000, sync: false })).toEqual(["silence"]);
    expect(await game.turn({ wait: 10 * MINUTE_MS, sync: false })).toEqual(["silence", "sync"]);
    await insertLog(game, scoredRows([game.clock.now]));
    expect(await game.turn()).toEqual([]);
  });

  test("tier-3 surprises need a sample, and one large state is enough", async () => {
    const game = await watchedGame();
    const states = (first: number, count: number) =>
      Array.from({ length: count }, (_, index) => ({
        user_id: playerId(first + index),
        state_json: { surprise: { history: [3.5, 0, 0, 0, 0, 0, 0] } },
      }));
    await insertStates(game, states(1, 42));
    expect(await game.turn()).toEqual([]);
    await insertStates(game, [
      ...states(43, 1),
      { user_id: playerId(99), state_json: { diary: "x".repeat(10_240) } },
    ]);
    expect(await game.turn()).toEqual(["surprises", "state-size"]);
    expect(game.receiver.taken[0]?.text).toMatch(/14.3% .* over 301 surprises at present/);
    expect(JSON.stringify(game.receiver.taken)).not.toContain("00000000");
  });

  test("a rollout's sample ratio and guardrails are critical, and a cohort's name stays text", async () => {
    const game = await watchedGame();
    await playPhase(game, 2, game.clock.now, {
      control: CONTROL,
      "<!channel> & co": { ...CONTROL, messages: 3 },
    });
    await playPhase(game, 3, game.clock.now, {
      control: CONTROL,
      small: { ...CONTROL, messages: 3, players: 100 },
    });
    expect(await game.turn()).toEqual([
      "phase-2.1:messages_per_session:<!channel> & co",
      "phase-3.1:sample-ratio",
    ]);
    expect(game.receiver.taken[0]?.text).toMatch(
      /^Critical: Phase 2: messages per session in &lt;!channel&gt; &amp; co past/,
    );
    expect(JSON.stringify(game.receiver.taken)).not.toContain("<!channel>");
  });
});
