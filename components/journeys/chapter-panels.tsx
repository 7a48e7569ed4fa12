import type { ReactNode } from "react";
import { LineChart } from "@/components/charts/line-chart";
import { ShareBars } from "@/components/charts/share-bars";
import type { Series } from "@/components/charts/types";
import { countedHref, lookOf, verdictText } from "@/components/journeys/groups";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { TONE_COLORS } from "@/lib/colors";
import { ABSENT, plural } from "@/lib/format";
import { CHAPTERS } from "@/lib/game";
import { formatDays, splitLabel } from "@/lib/journeys/answer";
import type { ChapterStays, Compared, JourneysReport, Stays } from "@/lib/journeys/report";
import { chapterLabel } from "@/lib/labels";
import { upperFirst } from "@/lib/phrases";

const FUNNEL =
  "A player enters a chapter at their first message in it, and advances at their first in a later one. Each chapter counts those who entered it within the range. Late entrants have had little time, which the median allows for and the share does not.";

const CURVE =
  "A Kaplan–Meier curve with its 95% Greenwood band. A player who has not advanced counts until the range ends, whether or not they still play. The median is where the curve falls to one half. A group is set against the rest by a log-rank test, allowing for all the comparisons on this page.";

const REACHING =
  "From the assignment to the first message in this chapter or a later one, among the players who were assigned within the range and had yet to get there. The arms were drawn at random at that moment, so this is the fair comparison.";

type Row = Stays & Partial<Compared<string>> & { chapter: number };

function stayColumns(report: JourneysReport, isReaching = false): Column<Row>[] {
  const href = ({ chapter, group }: Row, advanced?: "yes"): string | undefined =>
    isReaching ? undefined : countedHref(report, group, { entered: chapter, advanced });
  const [low, high] = [0, 1].map((end) => (row: Row) => row.medianInterval[end] ?? null);
  return [
    {
      header: isReaching ? "Players" : "Entered",
      format: "count",
      value: ({ entered }) => entered,
      href: (row) => href(row),
    },
    {
      header: isReaching ? "Reached" : "Advanced",
      format: "count",
      value: ({ advanced }) => advanced,
      href: (row) => href(row, "yes"),
    },
    {
      header: "Median",
      format: "number",
      value: ({ medianDays }) => medianDays,
      cell: ({ medianDays, reason, medianInterval: [from, to] }) =>
        medianDays === null ? (
          <span title={upperFirst(reason ?? "")}>{ABSENT}</span>
        ) : (
          <span
            title={`95% interval: ${formatDays(from ?? medianDays)} to ${to === null ? "beyond the range" : formatDays(to)}`}
          >
            {formatDays(medianDays)}
          </span>
        ),
    },
    { header: "Median, low", value: low, csvOnly: true },
    { header: "Median, high", value: high, csvOnly: true },
  ];
}

export function FunnelPanel({ report }: { report: JourneysReport }): ReactNode {
  const { chapters } = report;
  const leftOut = chapters.reduce((total, chapter) => total + chapter.leftOut, 0);
  return (
    <Panel
      title="Chapter funnel"
      definition={FUNNEL}
      explore={{ measure: "players", by: "chapter" }}
      summary={
        leftOut > 0 &&
        `Left out of the chapter that they were in when the log began: ${plural(leftOut, "player")}.`
      }
      empty={
        chapters.every(({ entered }) => entered === 0) &&
        "Nobody entered a chapter in this range. Try a longer one."
      }
      wide
    >
      <div className="grid grid-cols-1 items-center gap-x-8 gap-y-3 max-sm:*:first:-mx-4 lg:grid-cols-2">
        <Table
          label="Chapter funnel"
          columns={[
            { header: "Chapter", value: ({ chapter }) => chapterLabel(chapter) },
            ...stayColumns(report),
          ]}
          rows={chapters}
        />
        <ShareBars
          label="Share who have advanced"
          countLabel="Advanced"
          rows={chapters
            .filter(({ chapter }) => chapter !== CHAPTERS.at(-1))
            .map(({ chapter, entered, advanced }) => ({
              label: `Past chapter ${chapter}`,
              share: entered > 0 ? advanced / entered : null,
              count: advanced,
              href: countedHref(report, undefined, { entered: chapter, advanced: "yes" }),
            }))}
        />
      </div>
    </Panel>
  );
}

type Props = { report: JourneysReport; stays: ChapterStays; isReaching?: boolean };

function StaysPanel({ report, stays, isReaching }: Props): ReactNode {
  const { chapter, days, groups, medianDays, reason } = stays;
  const { by } = report.filters;
  const title = isReaching
    ? `From assignment to chapter ${chapter}`
    : `Time in chapter ${chapterLabel(chapter)}`;
  const line = ({ curve }: Stays, look: Pick<Series, "label" | "color">): Series => ({
    ...look,
    kind: "step",
    values: curve.map((point) => point?.share ?? null),
    band: curve.map((point) => point?.band ?? null),
  });
  return (
    <Panel
      title={title}
      definition={isReaching ? `${REACHING} ${CURVE}` : CURVE}
      summary={
        medianDays === null
          ? `No median: ${reason}.`
          : `Median ${formatDays(medianDays)}, of ${plural(stays.entered, "player")}.`
      }
    >
      <LineChart
        label={title}
        x={days}
        xFormat="number"
        xLabel={isReaching ? "Days since the assignment" : "Days since entering"}
        yLabel={isReaching ? "Not there yet" : "Not yet advanced"}
        format="share"
        yDomain={[0, 1]}
        limits={[{ value: 0.5, label: "Half" }]}
        series={
          groups.length > 0
            ? groups.map((group) => line(group, lookOf(report, group.group)))
            : [line(stays, { label: "All players", color: TONE_COLORS.accent })]
        }
      />
      {by && groups.length > 0 && (
        <Table<Row & Compared<string>>
          label={`${title}, by group`}
          columns={[
            { header: splitLabel(by), value: ({ group }) => lookOf(report, group).label },
            ...stayColumns(report, isReaching),
            { header: "Against the rest", value: verdictText },
          ]}
          rows={groups.map((group) => ({ ...group, chapter }))}
        />
      )}
    </Panel>
  );
}

/** The last chapter has no curve, since nobody can leave it. */
export function StaysPanels({ report }: { report: JourneysReport }): ReactNode {
  const drawn = ({ days }: ChapterStays): boolean => days.length > 0;
  return (
    <>
      {report.reaching.filter(drawn).map((stays) => (
        <StaysPanel key={stays.chapter} {...{ report, stays }} isReaching />
      ))}
      {report.chapters
        .filter((stays) => drawn(stays) && stays.chapter !== CHAPTERS.at(-1))
        .map((stays) => (
          <StaysPanel key={stays.chapter} {...{ report, stays }} />
        ))}
    </>
  );
}
