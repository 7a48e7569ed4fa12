import type { Command } from "commander";
import { type ReportOptions, withFilterOptions } from "@/cli/filter-options";
import { scopeLine } from "@/cli/filtered-report";
import { printReport, textTable } from "@/cli/output";
import { withCurrentSummaries } from "@/cli/with-context";
import { OUTCOME_LABELS } from "@/lib/comparison/comparison";
import { describeSubject } from "@/lib/exclusions/exclusion";
import { parseFilters } from "@/lib/filters";
import { formatAs, formatCount } from "@/lib/format";
import { valueText } from "@/lib/gates/wording";
import { RELEASE_FIELDS } from "@/lib/releases/inputs";
import type { ReleasesReport } from "@/lib/releases/report";
import { exclusionsReport } from "@/server/exclusions/report";
import { releasesReport } from "@/server/releases/report";

function describe(report: ReleasesReport): string[] {
  if (!report.comparison) return [report.answer];
  const {
    sides: { before, after },
    changes,
  } = report.comparison;
  const criteria = after.criteria.map((criterion, index) => [
    criterion.label,
    ...[before, after].map(
      ({ criteria: { [index]: own = criterion } }) => `${valueText(own)} (${own.verdict})`,
    ),
  ]);
  const figures = changes.map(({ label, format, outcome, ...change }) => [
    label,
    ...[change.before, change.after].map((value) => formatAs(format, value)),
    OUTCOME_LABELS[outcome],
  ]);
  return [
    `${report.answer}\n${scopeLine(report)}`,
    textTable(["Gate 1", before.name, after.name], criteria),
    textTable(["Figure", before.name, after.name, "At the same mix"], figures),
  ];
}

export function addReleasesReport(report: Command): void {
  withFilterOptions(report.command("releases").description("two releases of the scorer, side by side"))
    .option("--before <release>", "by default, the one before --after")
    .option("--after <release>", "by default, the newest")
    .option("--json", "print JSON")
    .action(async (options: ReportOptions) => {
      const asked = parseFilters(options, RELEASE_FIELDS);
      printReport(
        await withCurrentSummaries((context) => releasesReport(context, asked)),
        options.json,
        describe,
      );
    });
}

export function addExclusionsReport(report: Command): void {
  report
    .command("exclusions")
    .description("the hours and players that every figure leaves out")
    .option("--json", "print JSON")
    .action(async ({ json }: ReportOptions) =>
      printReport(await withCurrentSummaries(exclusionsReport), json, ({ answer, exclusions, status }) => {
        const rows = exclusions
          .filter(({ withdrawnAt }) => withdrawnAt === null)
          .map(({ span, userIds, messages, reason }) => [
            describeSubject({ span, players: userIds.length }, status.timeZone),
            formatCount(messages),
            reason,
          ]);
        return [answer, rows.length > 0 ? textTable(["Left out", "Messages", "Reason"], rows) : ""];
      }),
    );
}
