import type { Command } from "commander";
import { showProgress } from "@/cli/output";
import { withContext } from "@/cli/with-context";
import { checkVanished } from "@/lib/erasure/vanishing";
import { readVanished } from "@/server/erasure/follow-deletions";
import { prepareDatabase } from "@/server/prepare-database";
import { keepEvidence } from "@/server/rollouts/keep";
import { syncSummaries } from "@/server/summaries/sync";

export function addSyncCommand(program: Command): void {
  program
    .command("sync")
    .description("make the summaries agree with the game's tables")
    .option("--rebuild", "discard the summaries first")
    .action(async ({ rebuild }: { rebuild?: boolean }) => {
      const vanished = await withContext(async (context) => {
        await prepareDatabase(context);
        await syncSummaries(context, { rebuild, progress: showProgress });
        await keepEvidence(context);
        return checkVanished(await readVanished(context), context.now());
      });
      console.log("The summaries agree with the game's tables.");
      if ("fix" in vanished) console.log(`${vanished.summary} ${vanished.effect} ${vanished.fix}`);
    });
}
