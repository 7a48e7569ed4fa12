import type { Command } from "commander";
import { commandActor } from "@/cli/command-actor";
import { printReport, showProgress } from "@/cli/output";
import { withContext } from "@/cli/with-context";
import { plural } from "@/lib/format";
import { LOG_RETENTION_DAYS, type Overdue } from "@/lib/retention";
import { ARCHIVE_AFTER_DAYS } from "@/lib/state/vocabulary";
import { prepareDatabase } from "@/server/prepare-database";
import { applyMaintenance, previewMaintenance } from "@/server/retention/maintain";
import { syncSummaries } from "@/server/summaries/sync";

function describe({ applied, logRows, idleStates }: Overdue & { applied: boolean }): string[] {
  const rows = `${plural(logRows, "log row")} older than ${LOG_RETENTION_DAYS} days`;
  const states = `${plural(idleStates, "state")} idle for ${ARCHIVE_AFTER_DAYS} days`;
  return applied
    ? [`Pruned ${rows}, and archived ${states}.`]
    : [`Would prune ${rows}, and archive ${states}.`, "Nothing was changed. Add --apply to do it."];
}

export function addMaintainCommand(program: Command): void {
  program
    .command("maintain")
    .description("preview the pruning of old log rows and the archiving of idle states")
    .option("--apply", "carry it out")
    .option("--json", "print the counts as JSON")
    .action(({ apply = false, json }: { apply?: boolean; json?: boolean }) =>
      withContext(async (context) => {
        await prepareDatabase(context);
        const counts = await (apply
          ? applyMaintenance(context, commandActor(), showProgress)
          : previewMaintenance(context));
        printReport({ applied: apply, ...counts }, json, describe);
        if (apply) await syncSummaries(context, { progress: showProgress });
      }),
    );
}
