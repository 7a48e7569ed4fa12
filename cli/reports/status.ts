import { type Command, Option } from "commander";
import { printReport, SIMULATED } from "@/cli/output";
import { withCurrentSummaries } from "@/cli/with-context";
import { statusMarkdown, statusParagraphs } from "@/lib/status/document";
import { statusReport } from "@/server/status/report";

export function addStatusReport(report: Command): void {
  report
    .command("status")
    .description("where the project stands: gates, rollouts, risks and the next decision")
    .addOption(new Option("--markdown", "print Markdown").conflicts("json"))
    .option("--json", "print JSON")
    .action(({ json, markdown }: { json?: boolean; markdown?: boolean }) =>
      withCurrentSummaries(async (context) =>
        printReport(await statusReport(context), json, (found) =>
          markdown
            ? [statusMarkdown(found, context.settings.publicUrl)]
            : [found.status.simulated ? SIMULATED : "", ...statusParagraphs(found)],
        ),
      ),
    );
}
