import { recordAudit } from "@/db/audit";
import { LONG_WORK } from "@/db/database";
import { claimDataset, datasetOrigin } from "@/db/dataset";
import { discardDemoData } from "@/db/demo/discard";
import { ERASURE_SUBJECT } from "@/db/erasure/hidden-players";
import { UserError } from "@/lib/errors";
import type { Actor } from "@/lib/roles";
import type { Context } from "@/server/context";
import { withJobsPaused } from "@/server/jobs/run-jobs";
import { syncSummaries } from "@/server/summaries/sync";

/** Empties the demo's database for an import. No job runs meanwhile, so none can store a simulated figure afterwards. */
export function leaveDemo(context: Context, actor: Actor): Promise<void> {
  return withJobsPaused(context, async () => {
    await context.db.write(
      "leave the demo",
      async (tx) => {
        if (context.db.kind !== "embedded" || (await datasetOrigin(tx)) !== "demo")
          throw new UserError("This database holds no demo, so nothing was deleted.", 409);
        await discardDemoData(tx);
        await claimDataset(tx, "import");
        // Under this subject, the copy looks for rows that have gone.
        await recordAudit(tx, {
          actor: actor.name,
          action: "data.leave_demo",
          subject: ERASURE_SUBJECT,
          reason: "",
        });
      },
      LONG_WORK,
    );
    await syncSummaries({ ...context, signal: undefined });
  });
}
