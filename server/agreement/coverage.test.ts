import { expect, test } from "vitest";
import { findMiscalibration } from "@/lib/findings/confidence";
import { readCoverage } from "@/server/agreement/coverage";
import { playersReport } from "@/server/players/list";
import { syncSummaries } from "@/server/summaries/sync";
import { warmUp } from "@/server/summaries/warm-up";
import { insertLog, insertStates, playerId } from "@/testing/game-rows";
import { describeOnServer, testGame } from "@/testing/test-game";

const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();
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

    await warmUp(game.context, true);
    const coverage = await readCoverage(game.context, {});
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
    expect(shares((await readCoverage(game.context, {})).passion)).toEqual([0.5, 0.8, 0.9]);
  });
});
