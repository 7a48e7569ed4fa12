import { max } from "d3-array";
import type { ReactNode } from "react";
import { HeatTable } from "@/components/charts/heat-table";
import { LineChart } from "@/components/charts/line-chart";
import { countedHref, lookOf, verdictText } from "@/components/journeys/groups";
import { Panel } from "@/components/ui/panel";
import { Table } from "@/components/ui/table";
import { seriesColor } from "@/lib/colors";
import { formatCount, formatInterval, plural } from "@/lib/format";
import { splitLabel } from "@/lib/journeys/answer";
import { type JourneysReport, type Retained, type Retention, TRIANGLE_WEEKS } from "@/lib/journeys/report";
import { KEY_DAY } from "@/lib/journeys/retention";
import { formatShortDay } from "@/lib/time/format";

const CURVES =
  "The share of the range's newcomers who wrote on each day after the one on which they joined, with its 95% Wilson band. A day counts only the players for whom it has ended. An arm counts those who were assigned on the day that they joined.";

const TRIANGLE = `The share of each week's newcomers who wrote in each of the next ${TRIANGLE_WEEKS} calendar weeks, once that week has ended. In brackets is how many joined within the range.`;

const WEEKS_DRAWN = 6;

function observed(all: Retained[][]): number {
  return max(all, (points) => points.findLastIndex(Boolean) + 1) ?? 0;
}

function CurvesPanel({ report }: { report: JourneysReport }): ReactNode {
  const { retention, filters } = report;
  const weeks = retention.byWeek.filter(({ days }) => days[0]);
  const lines = filters.by
    ? retention.groups.map(({ group, days }) => ({ ...lookOf(report, group), days }))
    : weeks.slice(-WEEKS_DRAWN).map(({ week, days }, index) => ({
        label: `Week of ${formatShortDay(week)}`,
        color: seriesColor(index),
        days,
      }));
  const length = observed(lines.map(({ days }) => days));
  const summary = [
    `${plural(retention.players, "newcomer")}.`,
    !filters.by && weeks.length > WEEKS_DRAWN && `The last ${WEEKS_DRAWN} weeks are drawn.`,
    retention.leftOut > 0 &&
      `Left out for having played before their first logged message: ${formatCount(retention.leftOut)}.`,
  ];
  return (
    <Panel
      title="Retention by day"
      definition={CURVES}
      summary={summary.filter(Boolean).join(" ")}
      empty={length === 0 && "No newcomer of this range has had a whole day since joining."}
    >
      <LineChart
        label="Retention by day"
        x={Array.from({ length }, (_, index) => index + 1)}
        xFormat="count"
        xLabel="Days since joining"
        yLabel="Wrote that day"
        format="share"
        yDomain={[0, 1]}
        series={lines.map(({ days, ...look }) => ({
          ...look,
          values: days.slice(0, length).map((day) => day?.share ?? null),
          band: days.slice(0, length).map((day) => day?.band ?? null),
        }))}
      />
      {filters.by && (
        <Table
          label={`Day-${KEY_DAY} retention by group`}
          rows={retention.groups}
          columns={[
            { header: splitLabel(filters.by), value: ({ group }) => lookOf(report, group).label },
            {
              header: "Joined",
              format: "count",
              value: ({ players }) => players,
              href: ({ group }) => countedHref(report, group, { returned: 0 }),
            },
            { header: `Day ${KEY_DAY}`, format: "share", value: ({ days }) => days[KEY_DAY - 1]?.share },
            { header: "Against the rest", value: verdictText },
          ]}
        />
      )}
    </Panel>
  );
}

function TrianglePanel({
  report,
  byWeek,
  group,
}: { report: JourneysReport; group?: string } & Pick<Retention, "byWeek">): ReactNode {
  const title = `Retention by joining week${group === undefined ? "" : `: ${lookOf(report, group).label}`}`;
  const length = observed(byWeek.map(({ weeks }) => weeks));
  return (
    <Panel
      title={title}
      definition={TRIANGLE}
      empty={length === 0 && "No newcomer of this range has had a whole calendar week since joining."}
    >
      <HeatTable
        label={title}
        format="share"
        scale="sequential"
        fullAt={1}
        corner="Week of"
        columns={Array.from({ length }, (_, index) => `Week ${index + 1}`)}
        rows={byWeek.map(({ week, players, weeks }) => ({
          label: `${formatShortDay(week)} (${formatCount(players)})`,
          cells: weeks.slice(0, length).map((cell, index) => ({
            value: cell?.share ?? null,
            href: countedHref(report, group, { joined: week, returned: index + 1 }),
            note: cell
              ? `${formatCount(cell.returned)} of ${formatCount(cell.players)}; 95% interval ${formatInterval(cell.band, "share")}`
              : undefined,
          })),
        }))}
      />
    </Panel>
  );
}

export function RetentionPanels({ report }: { report: JourneysReport }): ReactNode {
  const { byWeek, groups } = report.retention;
  return (
    <>
      <CurvesPanel report={report} />
      <TrianglePanel {...{ report, byWeek }} />
      {report.filters.by !== "joined" &&
        groups
          .filter((each) => each.byWeek.some(({ weeks }) => weeks[0]))
          .map((each) => (
            <TrianglePanel key={each.group} report={report} byWeek={each.byWeek} group={each.group} />
          ))}
    </>
  );
}
