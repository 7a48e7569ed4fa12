import type { Command } from "commander";
import { type ReportOptions, withFilterOptions } from "@/cli/filter-options";
import { scopeLine } from "@/cli/filtered-report";
import { printReport, textTable } from "@/cli/output";
import { withCurrentSummaries } from "@/cli/with-context";
import { formatCount, formatNumber, formatShare } from "@/lib/format";
import { humanize } from "@/lib/labels";
import { activeLabel, DEFAULT_WINDOW } from "@/lib/population/active";
import { countsBy, shownGroups } from "@/lib/population/figures";
import { GROUPING_LABELS, GROUPINGS, type Grouping } from "@/lib/population/groups";
import { MEASURE_LABELS, TIER_LABELS } from "@/lib/population/labels";
import { MEASURES } from "@/lib/population/measures";
import type { PopulationReport } from "@/lib/population/report";
import { SURPRISE_TIER_TARGETS, SURPRISE_TIERS } from "@/lib/state/vocabulary";
import { quotient } from "@/lib/stats/quotient";
import { RANGES } from "@/lib/view";
import { parsePopulationFilters, populationReport } from "@/server/population/report";

function groupTable(report: PopulationReport, by: Grouping): string {
  const counts = countsBy(report, by);
  return textTable(
    [GROUPING_LABELS[by], "Players", "Share", "Average probability"],
    shownGroups(report, by).map((group) => [
      humanize(group),
      formatCount(counts[group]),
      formatShare(quotient(counts[group], report.players)),
      formatShare(report.beliefs[by].mean?.[group]),
    ]),
  );
}

function describe(report: PopulationReport): string[] {
  const { measures, surpriseTiers: tiers } = report;
  const heading = `${report.answer}\n${scopeLine(report)}\n${activeLabel(report.active.window)}, to ${report.active.end}.`;
  if (report.players === 0) return [heading];
  return [
    heading,
    ...GROUPINGS.map((by) => groupTable(report, by)),
    textTable(
      ["Measure", "Mean", "Left out"],
      MEASURES.map((name) => [
        MEASURE_LABELS[name],
        formatNumber(measures[name].mean),
        formatCount(measures[name].leftOut),
      ]),
    ),
    textTable(
      ["Each player's last 7 surprises", "Share", "Target"],
      SURPRISE_TIERS.map((tier) => [
        TIER_LABELS[tier],
        formatShare(tiers[tier].share),
        formatShare(SURPRISE_TIER_TARGETS[tier]),
      ]),
    ),
    `Over the safety limit: ${formatCount(report.overSafetyLimit)}. Damaged states: ${formatCount(report.damaged)}.`,
  ];
}

export function addPopulationReport(parent: Command): void {
  withFilterOptions(
    parent.command("population").description("the active players' moods, engagement and posteriors"),
  )
    .option(
      "--active <window>",
      `${RANGES.join(", ")} (default: the range if given, or else ${DEFAULT_WINDOW})`,
    )
    .option("--compare <period>", "previous: add the period before to the JSON")
    .option("--json", "print JSON")
    .action(async (options: ReportOptions) => {
      const filters = parsePopulationFilters(options);
      printReport(
        await withCurrentSummaries((context) => populationReport(context, filters)),
        options.json,
        describe,
      );
    });
}
