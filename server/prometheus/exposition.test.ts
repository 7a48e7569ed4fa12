import { expect, test } from "vitest";
import { metricsExposition } from "@/server/prometheus/exposition";
import { syncSummaries } from "@/server/summaries/sync";
import { insertAssignments, insertLog, playerId } from "@/testing/game-rows";
import { scoredRows } from "@/testing/gate-games";
import { describeOnServer, testGame } from "@/testing/test-game";

describeOnServer("metrics", () => {
  test("figures are in base units, absent ones are left out, and a cohort's name stays a label", async () => {
    const game = await testGame();
    await insertLog(game, scoredRows([Date.now() - 1000], { difference: () => -2.5, latency: 20 }));
    await insertAssignments(game, [{ user_id: playerId(1), cohort: 'a"} 1\nb', phase: 2 }]);
    const unsynced = (await metricsExposition(game.context)).text;
    expect(unsynced).toContain("\nshadowboard_backfilling 1\n");
    expect(unsynced).not.toMatch(/shadowboard_(messages|last_sync)/);

    await syncSummaries(game.context);
    const { text } = await metricsExposition(game.context);
    expect(text.split("\n")).toEqual(
      expect.arrayContaining([
        "shadowboard_messages 40",
        'shadowboard_mae_points{metric="composite"} 2.5',
        'shadowboard_bias_points{metric="composite"} -2.5',
        'shadowboard_latency_seconds{percentile="p99"} 0.02',
        'shadowboard_gate_verdict{gate="1",verdict="fail"} 1',
        'shadowboard_gate_verdict{gate="1",verdict="pass"} 0',
        'shadowboard_rollout_players{phase="2",cohort="a\\"} 1\\nb"} 1',
      ]),
    );
    expect(text).not.toContain('metric="trust"');
  });
});
