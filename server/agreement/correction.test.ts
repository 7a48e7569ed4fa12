import { expect, test } from "vitest";
import { agreementReport } from "@/server/agreement/report";
import { syncSummaries } from "@/server/summaries/sync";
import { insertLog, playerId } from "@/testing/game-rows";
import { DAYS, PERIOD, simulatedPlay } from "@/testing/simulated-play";
import { describeOnServer, testGame } from "@/testing/test-game";

async function agreementOf(plant = {}) {
  const game = await testGame();
  const rows = simulatedPlay(7, plant)
    .flat()
    .map(({ day, player, total, latency, cohort: _, group: __, ...columns }) => ({
      ...columns,
      user_id: playerId(player),
      timestamp: new Date(DAYS[day].start + total * 1000),
      total_messages: total,
      bayesian_latency_ms: latency,
    }));
  await insertLog(game, rows);
  await syncSummaries(game.context);
  return agreementReport(game.context, { from: PERIOD.from, to: PERIOD.to });
}

describeOnServer("a finding's correction", () => {
  test("foretells the figures of the same play without the bias", async () => {
    const biased = await agreementOf({
      error: (metric, { chapter }) => (metric === "trust" && chapter === 3 ? -9 : 0),
    });
    const sound = await agreementOf();
    const [{ headline, correction }] = biased.findings;
    expect(headline).toMatch(/^Trust runs [89]\.\d points low in chapter 3$/);
    expect(correction.metricMae).toEqual({
      before: biased.metrics.trust.mae,
      after: expect.closeTo(sound.metrics.trust.mae, 1),
    });
    expect(correction.compositeMae.after).toBeCloseTo(sound.metrics.composite.mae, 1);
    expect(Math.abs(correction.premature.after - sound.thresholds.premature)).toBeLessThanOrEqual(1);
  });
});
