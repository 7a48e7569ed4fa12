import type { Command } from "commander";
import { type ReportOptions, withFilterOptions } from "@/cli/filter-options";
import { printReport, SIMULATED } from "@/cli/output";
import { withCurrentSummaries } from "@/cli/with-context";
import { parseFilters } from "@/lib/filters";
import { type Check, type HealthReport, isFinding } from "@/lib/health/report";
import { healthReport } from "@/server/health/report";

function heading({ level, title, summary }: Check): string {
  return `[${level}] ${title}: ${summary}`;
}

export function describeHealth({ answer, simulated, checks }: HealthReport): string[] {
  const findings = checks
    .filter(isFinding)
    .map((finding) =>
      [
        heading(finding),
        `  Effect: ${finding.effect}`,
        ...(finding.examples ?? []).map(({ label, href }) => `  See: ${label}  ${href}`),
        `  Fix: ${finding.fix}`,
        ...(finding.sql?.split("\n") ?? []).map((line) => `    ${line}`),
      ].join("\n"),
    );
  const others = checks.filter((check) => !isFinding(check)).map(heading);
  return [simulated ? SIMULATED : "", answer, ...findings, others.join("\n")];
}

export function addHealthReport(report: Command): void {
  withFilterOptions(report.command("health"))
    .description("whether the data can be trusted; filters narrow the gaps and the excluded values")
    .option("--json", "print JSON")
    .action(async (options: ReportOptions) => {
      const filters = parseFilters(options);
      const health = await withCurrentSummaries((context) => healthReport(context, "renew", filters));
      printReport(health, options.json, describeHealth);
    });
}
