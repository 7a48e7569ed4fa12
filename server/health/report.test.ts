import { expect, test } from "vitest";
import { healthReport } from "@/server/health/report";
import { syncSummaries } from "@/server/summaries/sync";
import { fillGameDatabase } from "@/testing/game-database";
import { daysAgo, insertLog, insertStates, playerId } from "@/testing/game-rows";
import { describeOnServer, testGame } from "@/testing/test-game";

async function checks(game, { sync = true, mode = "renew", filters = {} } = {}) {
  if (sync) await syncSummaries(game.context);
  const report = await healthReport(game.context, mode, filters);
  return Object.fromEntries(report.checks.map((check) => [check.id, check]));
}

const [A, B, C, D] = [1, 2, 3, 4].map(playerId);
const scores = (scorer, composite) => ({
  [`${scorer}_intimacy`]: 10,
  [`${scorer}_passion`]: 20,
  [`${scorer}_trust`]: 40,
  [`${scorer}_secureness`]: 80,
  [`${scorer}_composite`]: composite,
});

describeOnServer("the health report", () => {
  test("finds the host's own weaknesses, and nothing once its SQL has been run", async () => {
    const game = await testGame();
    await fillGameDatabase(game.url, { players: 40, rows: 3_000, seed: 0.1 });
    await insertLog(game, [
      { user_id: A, ...scores("det", 34), ...scores("bay", 34), bayesian_latency_ms: 5 },
    ]);
    await insertStates(game, [{ user_id: A }]);
    await game.query(`drop index idx_shadow_log_user; grant usage on schema shadowboard to anon;
                      grant select on shadowboard.audit_entries to public`);
    // So few rows leave whole days empty.
    const faults = async () =>
      Object.values(await checks(game)).filter(({ id, level }) => level !== "ok" && id !== "gaps");

    const found = await faults();
    expect(found.map(({ id }) => id)).toEqual(["exposure", "indexes", "overflow"]);
    expect(found[0].summary).toMatch(
      /bayesian_shadow_log.*schema shadowboard.*rewrite their own rows of bayesian_states/,
    );
    for (const { sql } of found) await game.query(sql);
    expect(await faults()).toEqual([]);
    await insertLog(game, [{ user_id: A, trust_divergence: 100, bayesian_latency_ms: 60_000 }]);
    await expect(game.query("set local role anon; select from bayesian_shadow_log")).rejects.toThrow(
      /permission denied/,
    );
  });

  test("counts each fault of the log", async () => {
    const game = await testGame();
    const sound = {
      user_id: A,
      ...scores("det", 34),
      ...scores("bay", 34),
      bayesian_latency_ms: 5,
      timestamp: daysAgo(2),
      chapter: 1,
    };
    await insertLog(game, [
      { ...sound, total_messages: 11, timestamp: daysAgo(95) },
      { ...sound, total_messages: 12, message_id: playerId(9), bay_trust: "NaN" },
      { ...sound, total_messages: 13, message_id: playerId(9), bay_composite: 37.5 },
      { ...sound, total_messages: 18, det_passion: 101, bayesian_latency_ms: null, chapter: 2 },
    ]);
    await insertStates(game, [{ user_id: A, state_json: { meta: { total_messages: 20 } } }]);
    const found = await checks(game);
    expect(found).toMatchObject({
      freshness: { level: "warning", summary: expect.stringMatching(/2 days/) },
      excluded: { count: 3, summary: expect.stringMatching(/1 missing, 1 NaN, 1 out of range/) },
      repeats: {
        count: 1,
        examples: [
          { href: `/players/${A}?message=3` },
          { href: "/health/repeats" },
          { label: "Retried writes" },
        ],
      },
      composites: { count: 1, summary: expect.stringMatching(/0 deterministic, 1 Bayesian/) },
      coverage: { count: 6, summary: expect.stringMatching(/40.0% of the 10 messages/) },
      retention: { count: 1 },
    });
    expect((await checks(game, { filters: { chapter: 1 } })).excluded.count).toBe(1);
    await game.query(found.repeats.sql);
    expect((await checks(game)).repeats.level).toBe("ok");
  });

  test("counts each fault of the states", async () => {
    const game = await testGame();
    await insertLog(game, [{ user_id: D }]);
    await insertStates(game, [
      { user_id: A, state_json: { skip: { alpha: 0, beta: 0 }, meta: { total_messages: "many" } } },
      { user_id: B, state_json: { own: "x".repeat(11_000) } },
      { user_id: C, state_json: { meta: { schema_version: 2 } } },
    ]);
    const only = (id) => ({ count: 1, examples: [{ href: `/players/${id}` }] });
    expect(await checks(game)).toMatchObject({
      damaged: only(A),
      oversized: only(B),
      newer: only(C),
      stateless: only(D),
    });
  });

  test.each([
    [[4, 6], "|Bayesian − deterministic|, in points"],
    [[-4, 6], "deterministic − Bayesian, in points"],
    [[0.04, -0.06], "Bayesian − deterministic, on 0–1"],
    [[1, 2], "no one convention"],
  ])("stored divergences %s follow %s", async (stored, convention) => {
    const game = await testGame();
    await insertLog(
      game,
      [54, 44].map((bay_trust, row) => ({
        user_id: A,
        det_trust: 50,
        bay_trust,
        trust_divergence: stored[row],
      })),
    );
    expect((await checks(game)).divergences.summary).toContain(convention);
  });

  test("notices summaries that no longer match the log, while the page keeps to the stored scan", async () => {
    const game = await testGame();
    await insertLog(
      game,
      [3, 2].map((days) => ({ user_id: A, timestamp: daysAgo(days) })),
    );
    expect((await checks(game)).summaries.level).toBe("ok");
    await game.query("update bayesian_shadow_log set det_trust = 1 where id = 1");
    expect((await checks(game, { sync: false, mode: "page" })).summaries.level).toBe("ok");
    expect((await checks(game, { sync: false, mode: "readOnly" })).summaries).toMatchObject({
      level: "warning",
      count: 1,
    });

    game.context.now = () => Date.now() + 86_400_001;
    expect((await checks(game, { sync: false, mode: "api" })).summaries.summary).toMatch(
      /differ from the log on 1 day/,
    );
  });
});
