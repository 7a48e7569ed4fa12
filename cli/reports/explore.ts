import { type Command, Option } from "commander";
import { type ReportOptions, withFilterOptions } from "@/cli/filter-options";
import { scopeLine } from "@/cli/filtered-report";
import { printReport, textTable } from "@/cli/output";
import { withCurrentSummaries } from "@/cli/with-context";
import { markSimulated, toCsv } from "@/lib/csv";
import { exploreCsv } from "@/lib/explore/csv";
import { MEASURE_NAMES } from "@/lib/explore/measures";
import { parseExploreQuery } from "@/lib/explore/question";
import type { ExploreReport } from "@/lib/explore/report";
import { formatAs, formatCount, formatInterval } from "@/lib/format";
import { DIMENSION_NAMES, DIMENSIONS } from "@/lib/query/dimensions";
import { exploreReport } from "@/server/explore/report";

function describe(report: ExploreReport): string[] {
  const { measure, by, rows, caveats, explanation } = report;
  const table = textTable(
    [
      ...by.map((name) => DIMENSIONS[name].label),
      measure.title,
      "95% interval",
      "Players",
      "Against the others",
    ],
    rows.map(({ labels, value, interval, reason, players, differs }) => [
      ...labels,
      formatAs(measure.format, value),
      reason ?? formatInterval(interval, measure.format),
      formatCount(players),
      differs ?? "",
    ]),
  );
  const drivers = explanation?.drivers.filter(({ matters }) => matters) ?? [];
  return [
    `${report.answer}\n${scopeLine(report)}`,
    rows.length > 0 ? table : "",
    caveats.join("\n"),
    explanation?.answer ?? "",
    drivers.map(({ dimension, finding }) => `- ${DIMENSIONS[dimension].label}: ${finding}`).join("\n"),
  ];
}

export function addExploreReport(report: Command): void {
  const command = report
    .command("explore")
    .description("any measure by up to two dimensions")
    .requiredOption("--measure <name>", MEASURE_NAMES.join(", "))
    .option(
      "--by <dimension>",
      `up to twice: ${DIMENSION_NAMES.join(", ")}`,
      (name: string, earlier: string[] = []) => [...earlier, name],
    )
    .option("--explain", "try every dimension, and rank those that matter");
  withFilterOptions(command)
    .option("--compare <period>", "previous: add the period before to the JSON and the CSV")
    .option("--json", "print JSON")
    .addOption(new Option("--csv", "print the rows as CSV").conflicts("json"))
    .action(async (options: ReportOptions) => {
      const query = parseExploreQuery(options);
      const found = await withCurrentSummaries((context) => exploreReport(context, query));
      if (options.csv)
        process.stdout.write(toCsv(markSimulated(exploreCsv(found), found.status.simulated), { bom: false }));
      else printReport(found, options.json, describe);
    });
}
