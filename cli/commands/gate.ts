import type { Command } from "commander";
import { type ReportOptions, withFilterOptions } from "@/cli/filter-options";
import { printReport, textTable } from "@/cli/output";
import { withCurrentSummaries } from "@/cli/with-context";
import { exclusionsLine } from "@/lib/exclusions/exclusion";
import { parseFilters } from "@/lib/filters";
import { withDuration } from "@/lib/gates/duration";
import { parseGate } from "@/lib/gates/gates";
import type { GateReport } from "@/lib/gates/report";
import {
  coverageText,
  criterionName,
  intervalText,
  limitText,
  notAppliedText,
  valueText,
} from "@/lib/gates/wording";
import type { Verdict } from "@/lib/verdict";
import { gateReport } from "@/server/gates/report";

const EXIT_CODES: Record<Verdict, number> = { pass: 0, fail: 1, undecided: 3 };

function describe(report: GateReport): string[] {
  const criteria = withDuration(report);
  return [
    report.answer,
    coverageText(report, report.status),
    exclusionsLine(report.status, report.coverage, report.filters.exclusions === "off"),
    textTable(
      ["Criterion", "Value", "95% interval", "Must be", "Verdict"],
      criteria.map((row) => [
        criterionName(row),
        valueText(row),
        intervalText(row),
        limitText(row),
        row.verdict,
      ]),
    ),
    criteria.flatMap((row) => (row.needed ? `${criterionName(row)}: ${row.needed}` : [])).join("\n"),
  ];
}

export function addGateCommand(program: Command): void {
  withFilterOptions(program.command("gate"))
    .description("judge a gate: exits with 0 on pass, 1 on fail and 3 while undecided")
    .argument("<gate>", "1 to 4")
    .option("--json", "print JSON")
    .action(async (number: string, options: ReportOptions) => {
      const [gate, filters] = [parseGate(number), parseFilters(options)];
      const report = await withCurrentSummaries((context) => gateReport(context, gate, filters));
      process.exitCode = EXIT_CODES[report.verdict];
      printReport(report, options.json, describe);
      const notApplied = notAppliedText(report, filters);
      if (notApplied) console.error(notApplied);
    });
}
