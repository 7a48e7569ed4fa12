import type { Command } from "commander";
import { type ReportOptions, withFilterOptions } from "@/cli/filter-options";
import { scopeLine } from "@/cli/filtered-report";
import { printReport, textTable } from "@/cli/output";
import { withCurrentSummaries } from "@/cli/with-context";
import { ABSENT, formatCount, formatShare, plural } from "@/lib/format";
import { formatDays, groupLabel } from "@/lib/journeys/answer";
import {
  type ChapterStays,
  JOURNEY_SPLITS,
  type JourneysReport,
  parseJourneyFilters,
  type Retention,
  type Stays,
} from "@/lib/journeys/report";
import { chapterLabel } from "@/lib/labels";
import { formatDay } from "@/lib/time/format";
import { journeysReport } from "@/server/journeys/report";

const DAYS_SHOWN = [1, 7, 14, 28];

function describe(report: JourneysReport): string[] {
  const { chapters, reaching, retention, filters, flows } = report;
  const label = (group: string): string => (filters.by ? groupLabel(filters.by, group) : group);
  const stayRow = (name: string, { entered, advanced, medianDays }: Stays): string[] => [
    name,
    formatCount(entered),
    formatCount(advanced),
    medianDays === null ? ABSENT : formatDays(medianDays),
  ];
  const stayRows = (each: ChapterStays): string[][] => [
    stayRow(chapterLabel(each.chapter), each),
    ...each.groups.map((group) => stayRow(`  ${label(group.group)}`, group)),
  ];
  const dayRow = (name: string, { players, days }: Omit<Retention, "byWeek">): string[] => [
    name,
    formatCount(players),
    ...DAYS_SHOWN.map((day) => formatShare(days[day - 1]?.share)),
  ];
  const leftOut = chapters.reduce((total, chapter) => total + chapter.leftOut, 0);
  const moods = flows.mood.changes.toSorted((a, b) => b.changes - a.changes).slice(0, 5);
  return [
    `${report.answer}\n${scopeLine(report)}`,
    report.caveats.join(" "),
    textTable(["Chapter", "Entered", "Advanced", "Median"], chapters.flatMap(stayRows)),
    leftOut > 0
      ? `Left out of the chapter that they were in when the log began: ${plural(leftOut, "player")}.`
      : "",
    reaching.length > 0
      ? textTable(["From assignment to", "Players", "Reached", "Median"], reaching.flatMap(stayRows))
      : "",
    textTable(
      ["Joined", "Players", ...DAYS_SHOWN.map((day) => `Day ${day}`)],
      [
        dayRow("All", retention),
        ...retention.byWeek.map((week) => dayRow(`Week of ${formatDay(week.week)}`, week)),
        ...retention.groups.map((group) => dayRow(label(group.group), group)),
      ],
    ),
    moods.length > 0
      ? textTable(
          ["Commonest changes of mood", "Changes", "Players"],
          moods.map(({ from, to, changes, players }) => [
            `${from} to ${to}`,
            formatCount(changes),
            formatCount(players),
          ]),
        )
      : "",
  ];
}

export function addJourneysReport(report: Command): void {
  withFilterOptions(report.command("journeys").description("how players advance, come back and change"))
    .option("--by <split>", JOURNEY_SPLITS.join(", "))
    .option("--phase <number>", "the rollout whose arms to split by (default: the latest)")
    .option("--json", "print JSON")
    .action(async (options: ReportOptions) => {
      const filters = parseJourneyFilters(options);
      printReport(
        await withCurrentSummaries((context) => journeysReport(context, filters)),
        options.json,
        describe,
      );
    });
}
