import { expect, test } from "vitest";
import { recordAudit } from "@/db/audit";
import { auditReport } from "@/server/audit/report";
import { syncSummaries } from "@/server/summaries/sync";
import { insertAssignments } from "@/testing/game-rows";
import { PM } from "@/testing/gate-games";
import { describeOnServer, testGame } from "@/testing/test-game";

const [KEPT, GONE] = ["aaaaaaaa-1111-4111-8111-111111111111", "bbbbbbbb-2222-4222-8222-222222222222"];

describeOnServer("the audit trail", () => {
  test("lists a move's players, but no hidden player and no rating", async () => {
    const game = await testGame();
    const { context } = game;
    await insertAssignments(
      game,
      [KEPT, GONE].map((user_id) => ({ user_id, cohort: "control", phase: 2 })),
    );
    await syncSummaries(context);
    const moves = [KEPT, GONE].map((userId) => ({ userId, from: null, to: "control" }));
    const by = { actor: "ana", reason: "" };
    await context.db.write("test", async (tx) => {
      await recordAudit(tx, {
        ...by,
        action: "review.rate",
        subject: "review:1",
        after: { rating: "bayesian" },
      });
      await recordAudit(tx, {
        ...by,
        action: "rollout.move",
        subject: "rollout:2",
        after: { summary: "Moved", moves },
      });
    });
    const entries = async () => (await auditReport(context, PM, { actor: "ana" })).entries;
    expect(await entries()).toMatchObject([{ summary: "Moved", moves, href: "/cohorts/2" }, { changes: [] }]);

    await game.query(`delete from auth.users where id = '${GONE}'`);
    await syncSummaries(context);
    const shown = JSON.stringify(await entries());
    expect([shown.includes(KEPT), shown.includes(GONE)]).toEqual([true, false]);
  });
});
