import { expect, test } from "vitest";
import { findMiscalibration } from "@/lib/findings/confidence";
import { agreementReport } from "@/server/agreement/report";
import { playersReport } from "@/server/players/list";
import { syncSummaries } from "@/server/summaries/sync";
import { daysAgo, insertAssignments, insertLog, insertStates, playerId } from "@/testing/game-rows";
import { describeOnServer, testGame } from "@/testing/test-game";

const shares = ({ levels }) => levels.map(({ covered }) => covered.value);

describeOnServer("posterior coverage", () => {
  test("uses each active player's latest valid score, and follows a changed posterior", async () => {
    const game = await testGame();
    const players = Array.from({ length: 100 }, (_, n) => n);
    // Beta(1, 1) is uniform, so its central 50% is 25–75. Beta(2, 1) has the CDF x², so its central 50% is 50–86.6.
    const metrics = {
      trust: { alpha: 1, beta: 1 },
      passion: { alpha: 2, beta: 1 },
      intimacy: { alpha: 5000, beta: 5000 },
    };
    await insertStates(
      game,
      [...players, 100].map((n) => ({
        user_id: playerId(n),
        state_json: { metrics },
        updated_at: daysAgo(n === 100 ? 30 : 0),
      })),
    );
    await insertLog(
      game,
      [...players, 100].flatMap((n) => [
        ...[9, 6].map((days) => ({
          user_id: playerId(n),
          timestamp: daysAgo(days),
          det_trust: 50,
          det_passion: 50,
        })),
        {
          user_id: playerId(n),
          timestamp: daysAgo(5),
          det_trust: n + 0.5,
          det_passion: n + 0.5,
          det_intimacy: n + 0.5,
        },
        { user_id: playerId(n), timestamp: daysAgo(1), det_trust: "NaN" },
      ]),
    );
    await syncSummaries(game.context);

    const { coverage } = await agreementReport(game.context, {});
    expect(coverage.trust.players).toBe(100);
    expect(shares(coverage.trust)).toEqual([0.5, 0.8, 0.9]);
    expect(shares(coverage.passion)).toEqual([0.37, 0.63, 0.75]);
    const listed = async (inside: number) =>
      (await playersReport(game.context, { metric: "passion", inside })).total;
    expect([await listed(50), await listed(90), await listed(100)]).toEqual([37, 75, 100]);
    expect(shares(coverage.secureness)).toEqual([null, null, null]);
    expect(findMiscalibration(coverage)).toMatchObject([
      { kind: "overconfident", metrics: ["intimacy", "passion"] },
    ]);

    await game.query(
      `update bayesian_states set state_json = jsonb_set(state_json, '{metrics,passion,alpha}', '1') where user_id <> $1`,
      [playerId(100)],
    );
    await syncSummaries(game.context);
    expect(shares((await agreementReport(game.context, {})).coverage.passion)).toEqual([0.5, 0.8, 0.9]);
  });

  test("the latest score counts, whichever cohort it was logged in", async () => {
    const game = await testGame();
    const ids = Array.from({ length: 60 }, (_, n) => playerId(n));
    const metrics = { trust: { alpha: 50, beta: 50 } };
    await insertStates(
      game,
      ids.map((user_id) => ({ user_id, state_json: { metrics } })),
    );
    await insertAssignments(
      game,
      ids.map((user_id, n) => ({ user_id, cohort: n % 2 ? "control" : "zeta", assigned_at: daysAgo(3) })),
    );
    await insertLog(
      game,
      ids.flatMap((user_id) => [
        { user_id, timestamp: daysAgo(1), det_trust: 50 },
        ...[40, 5, 2, 1.001].map((days) => ({ user_id, timestamp: daysAgo(days), det_trust: 90 })),
      ]),
    );
    await syncSummaries(game.context);
    for (const [filters, players] of [
      [{}, 60],
      [{ cohort: "control" }, 30],
    ] as const) {
      const { coverage, findings } = await agreementReport(game.context, filters);
      expect([coverage.trust.players, shares(coverage.trust)]).toEqual([players, [1, 1, 1]]);
      expect(findings.map(({ kind }) => kind)).not.toContain("overconfident");
    }
  });
});
