import type { Command } from "commander";
import { commandActor } from "@/cli/command-actor";
import { printReport, showProgress } from "@/cli/output";
import { withContext } from "@/cli/with-context";
import { UserError } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import { parseInput } from "@/lib/parse-input";
import { describeProblem, headline, notesOn, outcomeRows } from "@/lib/transfer/describe";
import { importOptionsSchema } from "@/lib/transfer/import-options";
import type { ImportSummary } from "@/lib/transfer/summary";
import { IMPORTABLES } from "@/lib/transfer/tables";
import { importFile } from "@/server/import/import-file";
import { withFileAt } from "@/server/import/source-file";
import { prepareDatabase } from "@/server/prepare-database";
import { syncSummaries } from "@/server/summaries/sync";

function describe(summary: ImportSummary): string[] {
  const outcomes = outcomeRows(summary).map(
    ({ label, rows, where }) => `${label}: ${formatCount(rows)} (${where})`,
  );
  const receipt = summary.status === "imported" ? `Receipt: SHA-256 ${summary.digest}` : "";
  return [headline(summary), outcomes.join("\n"), notesOn(summary).join("\n"), receipt];
}

export function addImportCommand(program: Command): void {
  program
    .command("import")
    .description("import a CSV, TSV, JSON or JSON Lines file, whole or not at all")
    .argument("<table>", IMPORTABLES.join(", "))
    .argument("<file>", "a file, or - for standard input")
    .option("--dry-run", "say what would change, and change nothing")
    .option("--time-zone <zone>", "the zone of times that state none (default: the reporting zone)")
    .option("--date-order <order>", "dmy or mdy, for dates such as 03/04/2026")
    .option("--decimal-mark <mark>", "point or comma, for numbers such as 1,234")
    .option("--repeated-hour <which>", "first or second, for times in the hour when clocks go back")
    .option("--reason <text>", "why, for the audit trail")
    .option("--json", "print the summary as JSON")
    .action(async (table: string, path: string, flags: { json?: boolean }) => {
      const options = parseInput(importOptionsSchema, { ...flags, table });
      await withFileAt(path, (file) =>
        withContext(async (context) => {
          await prepareDatabase(context);
          const request = { ...options, file, actor: commandActor(), progress: showProgress };
          const summary = await importFile(context, request);
          printReport(summary, flags.json, describe);
          if (summary.status === "refused") {
            throw new UserError(
              summary.problems.map((problem) => describeProblem(problem, summary.unit)).join("\n"),
            );
          }
          if (summary.status === "imported") await syncSummaries(context, { progress: showProgress });
        }),
      );
    });
}
