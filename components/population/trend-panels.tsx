import type { ReactNode } from "react";
import { TimeChart } from "@/components/charts/time-chart";
import type { Series } from "@/components/charts/types";
import { groupColor } from "@/components/state/group-color";
import { Panel } from "@/components/ui/panel";
import { METRIC_COLORS, TONE_COLORS } from "@/lib/colors";
import type { FormatName } from "@/lib/format";
import { humanize } from "@/lib/labels";
import { GROUPING_LABELS, GROUPS } from "@/lib/population/groups";
import {
  lastSnapshot,
  type Outline,
  type PopulationReport,
  type ShareKind,
  shareIn,
} from "@/lib/population/report";
import type { Interval } from "@/lib/stats/estimate";

const DEFINITION =
  "The game keeps no history of its states, so Shadowboard records a snapshot each day of the players who were active in the 7 days before. A day on which it was not running is a gap. Snapshots hold totals only, so a past day cannot be opened as a list of players.";

type Props = {
  report: PopulationReport;
  title: string;
  yLabel: string;
  format: FormatName;
  series: Series[];
  yDomain?: Interval;
};

function TrendPanel({ report: { trend }, title, ...chart }: Props): ReactNode {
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
        points={trend.map(({ start, end, partial }) => ({ start, end, partial }))}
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
      yLabel={shares === "belief" ? "Mean belief" : "Share of players"}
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
