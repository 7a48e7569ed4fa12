import type { Command } from "commander";
import { type ReportOptions, withFilterOptions } from "@/cli/filter-options";
import { factLine, printReport, SIMULATED } from "@/cli/output";
import { withCurrentSummaries } from "@/cli/with-context";
import { exclusionsLine } from "@/lib/exclusions/exclusion";
import { parseFilters } from "@/lib/filters";
import type { Finding } from "@/lib/findings/finding";
import { formatAs, formatShare, plural } from "@/lib/format";
import { describeFilters } from "@/lib/query/conditions";
import type { ReportScope } from "@/lib/report-scope";
import { formatPeriod } from "@/lib/time/format";
import type { Filters } from "@/lib/view";
import type { Context } from "@/server/context";

export function scopeLine({ filters, period, status }: ReportScope): string {
  return factLine([
    status.simulated && SIMULATED,
    `${formatPeriod(period)} (${period.timeZone})`,
    period.endsAtNewestData && "ending at the newest data",
    ...describeFilters(filters),
    exclusionsLine(status, period, filters.exclusions === "off"),
  ]);
}

export function findingLines(findings: Finding[]): string {
  const share = ({ share }: Finding): string =>
    share === null ? "" : ` (${formatShare(share)} of the error)`;
  const effects = ({ effects: all = [] }: Finding): string[] =>
    all.map(
      ({ label, format, before, after }) =>
        `    ${label}: ${formatAs(format, before)} → ${formatAs(format, after)}`,
    );
  return findings
    .flatMap((finding) => [`- ${finding.headline}${share(finding)}. ${finding.detail}`, ...effects(finding)])
    .join("\n");
}

export function repeatsLine(repeats: number): string {
  return repeats > 0 ? `Not counted: ${plural(repeats, "retried write")}.` : "";
}

/** Makes `command` take the shared filters, and print what `build` makes of them. */
export function printsFilteredReport<Report extends ReportScope & { answer: string }>(
  command: Command,
  build: (context: Context, filters: Filters) => Promise<Report>,
  describe: (report: Report) => string[],
): void {
  withFilterOptions(command)
    .option("--compare <period>", "previous: add the period before to the JSON")
    .option("--json", "print JSON")
    .action(async (options: ReportOptions) => {
      const filters = parseFilters(options);
      const report = await withCurrentSummaries((context) => build(context, filters));
      printReport(report, options.json, () => [
        `${report.answer}\n${scopeLine(report)}`,
        ...describe(report),
      ]);
    });
}
