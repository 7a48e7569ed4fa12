import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import type { Command } from "commander";
import { type ReportOptions, withFilterOptions } from "@/cli/filter-options";
import { scopeLine } from "@/cli/filtered-report";
import { printReport, textTable } from "@/cli/output";
import { withCurrentSummaries } from "@/cli/with-context";
import { UserError } from "@/lib/errors";
import { parseFilters } from "@/lib/filters";
import { formatAs } from "@/lib/format";
import { COMPARED, type ComparedRow, FIT_FIELDS } from "@/lib/tuning/report";
import { readScenario, type Scenario } from "@/lib/tuning/scenario";
import { changeText, excludedText } from "@/lib/tuning/wording";
import { fitReport } from "@/server/tuning/fit";
import { scenarioReport } from "@/server/tuning/report";
import { askedScenario } from "@/server/tuning/saved-scenarios";

function criteriaTable(criteria: ComparedRow[]): string {
  return textTable(
    ["Figure", "Before", "After", "Change (95% interval)", "Gate 1"],
    criteria.map((row) => {
      const { label, format } = COMPARED[row.id];
      const gate = row.gate ? [...new Set([row.gate.before, row.gate.after])].join(" → ") : "";
      return [label, formatAs(format, row.before), formatAs(format, row.after), changeText(row), gate];
    }),
  );
}

const bullets = (lines: string[]): string => lines.map((line) => `- ${line}`).join("\n");

async function readScenarioFile(path: string): Promise<Scenario> {
  return readScenario(
    new TextDecoder().decode(await (path === "-" ? buffer(process.stdin) : readFile(path))),
  );
}

export function addScenarioReport(report: Command): void {
  withFilterOptions(report.command("scenario"))
    .description("rescore the log under a change to the Bayesian scorer")
    .argument("[file]", "a scenario in JSON, or - for standard input")
    .option("--saved <name>", "a saved scenario, in place of a file")
    .option("--json", "print JSON")
    .action(async (file: string | undefined, options: ReportOptions) => {
      if (!file === !options.saved) throw new UserError("Give either a scenario file or --saved <name>.");
      const [filters, given] = [parseFilters(options), file && (await readScenarioFile(file))];
      const found = await withCurrentSummaries(async (context) =>
        scenarioReport(context, filters, given || (await askedScenario(context, options))),
      );
      printReport(found, options.json, () => [
        `${found.answer}\n${scopeLine(found)}`,
        bullets(found.summary),
        found.pairs > 0 ? criteriaTable(found.criteria) : "",
        found.marginCost?.sentence ?? "",
        excludedText(found.excluded),
      ]);
    });
}

export function addTuneCommand(program: Command): void {
  withFilterOptions(program.command("tune"))
    .description("fit a small scenario, and judge it on held-out players")
    .option(
      "--aim <aim>",
      "gap (the default) for the least gap, or premature for the fewest premature thresholds",
    )
    .option(
      "--max-missed <count>",
      "with --aim premature, the cap on missed thresholds (default: as many as now)",
    )
    .option("--json", "print JSON")
    .action(async (options: ReportOptions) => {
      const { aim, maxMissed, ...filters } = parseFilters(options, FIT_FIELDS);
      const fit = await withCurrentSummaries((context) => fitReport(context, filters, { aim, maxMissed }));
      printReport(fit, options.json, () => [
        `${fit.answer}\n${scopeLine(fit)}`,
        ...(fit.summary.length > 0
          ? [bullets(fit.summary), criteriaTable(fit.heldOut.criteria), JSON.stringify(fit.scenario)]
          : []),
      ]);
    });
}
