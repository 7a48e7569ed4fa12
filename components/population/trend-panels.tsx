import type { ReactNode } from "react";
import { TimeChart } from "@/components/charts/time-chart";
import type { Series } from "@/components/charts/types";
import { activeHref } from "@/components/population/links";
import { groupColor } from "@/components/state/group-color";
import { Panel } from "@/components/ui/panel";
import { METRIC_COLORS, TONE_COLORS } from "@/lib/colors";
import type { FormatName } from "@/lib/format";
import { humanize } from "@/lib/labels";
import { playersHref } from "@/lib/players/href";
import { DEFAULT_WINDOW, windowEndingAt } from "@/lib/population/active";
import { GROUPING_LABELS, GROUPS } from "@/lib/population/groups";
import {
  lastSnapshot,
  type Outline,
  type PopulationReport,
  type ShareKind,
  shareIn,
} from "@/lib/population/report";
import { dimensionFilters } from "@/lib/query/conditions";
import type { Interval } from "@/lib/stats/estimate";
import { timesOf } from "@/lib/view";

const DEFINITION =
  "The game keeps no history of its states, so Shadowboard records a snapshot each day of the players who were active in the 7 days before. A day on which it was not running is a gap. Click a day for its players, whose mood, engagement, chapter and tension you can then filter as they were. They come from the log and the state history, so those who have been erased or pruned since are missing.";

type Props = {
  report: PopulationReport;
  title: string;
  yLabel: string;
  format: FormatName;
  series: Series[];
  yDomain?: Interval;
};

function dayHref(report: PopulationReport, takenAt: string): string {
  if (takenAt === report.active.end) return activeHref(report);
  const activeAt = Date.parse(takenAt);
  const { start } = windowEndingAt(DEFAULT_WINDOW, activeAt);
  return playersHref(dimensionFilters(report.filters), timesOf({ start, end: activeAt + 1 }), { activeAt });
}

function TrendPanel({ report, title, ...chart }: Props): ReactNode {
  const { trend } = report;
  const days = trend.filter(({ snapshot }) => snapshot).length;
  return (
    <Panel
      title={title}
      summary={days === 1 && "One day so far. A snapshot is added each day."}
      definition={DEFINITION}
      empty={
        !lastSnapshot(trend) &&
        "No snapshot was taken in this range. One is recorded each day while the server runs."
      }
    >
      <TimeChart
        label={title}
        points={trend.map(({ start, end, partial, snapshot }) => ({
          start,
          end,
          partial,
          href: snapshot ? dayHref(report, snapshot.takenAt) : undefined,
        }))}
        {...chart}
      />
    </Panel>
  );
}

export function GroupTrendPanel({
  report,
  by,
  shares,
}: {
  report: PopulationReport;
  by: "mood" | "pattern";
  shares: ShareKind;
}): ReactNode {
  const series = GROUPS[by].map(
    (group): Series => ({
      label: humanize(group),
      color: groupColor(by, group),
      kind: "area",
      values: report.trend.map(({ snapshot }) => shareIn(snapshot, by, group, shares)),
    }),
  );
  return (
    <TrendPanel
      report={report}
      title={`${GROUPING_LABELS[by]} over time`}
      yLabel={shares === "belief" ? "Average probability" : "Share of players"}
      format="share"
      yDomain={[0, 1]}
      series={series.filter(({ values }) => values.some(Boolean))}
    />
  );
}

export function TotalTrendPanels({ report }: { report: PopulationReport }): ReactNode {
  const line = (label: string, color: string, pick: (outline: Outline) => number | null): Series => ({
    label,
    color,
    values: report.trend.map(({ snapshot }) => snapshot && pick(snapshot)),
    previous: report.previousTrend?.map(({ snapshot }) => snapshot && pick(snapshot)),
  });
  return (
    <>
      <TrendPanel
        report={report}
        title="Active players over time"
        yLabel="Players"
        format="count"
        series={[
          line("Active", TONE_COLORS.accent, ({ players }) => players),
          line("High tension", TONE_COLORS.warn, ({ highTension }) => highTension),
          line("Over the safety limit", TONE_COLORS.bad, ({ overSafetyLimit }) => overSafetyLimit),
        ]}
      />
      <TrendPanel
        report={report}
        title="Average composite over time"
        yLabel="Points"
        format="points"
        series={[line("Composite", METRIC_COLORS.composite, ({ composite }) => composite)]}
      />
    </>
  );
}
