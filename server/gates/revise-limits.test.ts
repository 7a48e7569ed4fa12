import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "@/lib/gates/limits";
import { currentLimits } from "@/server/gates/limits";
import { gateReport } from "@/server/gates/report";
import { limitHistory, reviseLimits } from "@/server/gates/revise-limits";
import { syncSummaries } from "@/server/summaries/sync";
import { insertLog } from "@/testing/game-rows";
import { daysBefore, PM, scoredRows, signature } from "@/testing/gate-games";
import { describeOnServer, testGame } from "@/testing/test-game";

const revision = (changes: object, basedOn = 0) => ({
  limits: { ...DEFAULT_LIMITS, ...changes },
  basedOn,
  ...signature(),
});

describeOnServer("limit revisions", () => {
  test("a revision applies once, is audited, and moves the verdict", async () => {
    const game = await testGame();
    await insertLog(game, scoredRows(daysBefore(Date.now(), 35)));
    await syncSummaries(game.context);
    const stricter = revision({ shadowP99Ms: 8, gate1Days: 35 });
    await Promise.all([reviseLimits(game.context, PM, stricter), reviseLimits(game.context, PM, stricter)]);

    expect(await gateReport(game.context, 1, {})).toMatchObject({
      answer: "Gate 1 fails on p99 latency (8.00 ms, must be below 8 ms).",
      duration: { days: 35, met: true },
    });
    expect((await limitHistory(game.context)).revisions).toMatchObject([
      {
        actor: PM.name,
        changes: ["Gate 1 needs data for: 28 days → 35 days", "Shadow p99 latency below: 15 ms → 8 ms"],
      },
    ]);
    expect(
      await game.query("select action, after->'shadowP99Ms' as ms from shadowboard.audit_entries"),
    ).toEqual([{ action: "limits.revise", ms: 8 }]);
  });

  test("the second of two admins is told what the first changed", async () => {
    const { context } = await testGame();
    await reviseLimits(context, PM, revision({ sessionMargin: 0.07 }));
    await expect(reviseLimits(context, PM, revision({ compositeMae: 6 }))).rejects.toThrow(
      /fall by: 5% → 7%/,
    );
    await expect(reviseLimits(context, PM, revision({ sessionMargin: 0.07 }, 1))).rejects.toThrow(
      /No limit differs/,
    );
    expect(await currentLimits(context)).toEqual({ ...DEFAULT_LIMITS, sessionMargin: 0.07 });
  });
});
