import type { ReactNode } from "react";
import { ExploreChart } from "@/components/explore/charts";
import { Badge } from "@/components/ui/badge";
import { OptionalLink } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { splitText } from "@/lib/explore/answer";
import type { ExploreReport, ExploreRow } from "@/lib/explore/report";
import { formatAs, formatCount, formatInterval } from "@/lib/format";
import { lowerFirst } from "@/lib/phrases";
import { describeFilters } from "@/lib/query/conditions";
import { DIMENSIONS } from "@/lib/query/dimensions";
import { formatPeriod } from "@/lib/time/format";
import { viewHref } from "@/lib/view";

const MOST_LISTED = 400;
const DEFINITION =
  "Intervals treat the player as the unit. A group is marked as higher or lower only if it is clearly apart from the mean of the groups, allowing for how many were compared. A player is in every group in which they have a message.";

function columnsOf({ by, measure, overall, previous }: ExploreReport): Column<ExploreRow>[] {
  const { format } = measure;
  const keys = by.map((name, place) => ({
    header: DIMENSIONS[name].label,
    cell: ({ labels }: ExploreRow): ReactNode =>
      labels[place] ?? (place === 0 && <b className="font-semibold">Overall</b>),
  }));
  const before: Column<ExploreRow> = {
    header: "Previous period",
    format,
    value: (row) => row.previous?.value,
  };
  const columns: Column<ExploreRow>[] = [
    ...keys,
    {
      header: measure.title,
      format,
      cell: ({ value, differs }) => (
        <>
          {differs && <Badge tone="info">{differs === "higher" ? "Higher" : "Lower"}</Badge>}{" "}
          {formatAs(format, value)}
        </>
      ),
    },
    {
      header: "95% interval",
      format,
      cell: ({ interval, reason }) => (
        <span className="text-muted">{reason ?? formatInterval(interval, format)}</span>
      ),
    },
    ...(previous ? [before] : []),
    {
      header: "Players counted",
      format: "count",
      value: ({ players }) => players,
      href: ({ links }) => links.players,
    },
    {
      header: "Open",
      cell: ({ links: { messages, cases } }) => (
        <OptionalLink href={messages ?? cases}>
          {(messages && "Messages") ?? (cases && measure.cases)}
        </OptionalLink>
      ),
    },
  ];
  return columns.filter(({ header }) => header !== "Open" || overall.links.cases || overall.links.messages);
}

/** `children` go between the chart and the table. */
export function ResultPanels({
  report,
  children,
}: {
  report: ExploreReport;
  children: ReactNode;
}): ReactNode {
  const { measure, by, rows, overall, caveats, filters, period } = report;
  const title = by.length > 0 ? `${measure.title} by ${splitText(by)}` : measure.title;
  const csvHref = viewHref("/api/v1/explore.csv", filters, { explain: undefined });
  const listed = rows.slice(0, MOST_LISTED);
  return (
    <>
      {caveats.length > 0 && <Notice>{caveats.join(" ")}</Notice>}
      <Panel
        title={title}
        summary={[formatPeriod(period), ...describeFilters(filters)].join(", ")}
        definition={measure.definition}
        csvHref={by.length > 0 ? csvHref : undefined}
      >
        <ExploreChart report={report} label={title} />
      </Panel>
      {children}
      <Panel
        title="The figures"
        summary={
          listed.length < rows.length &&
          `The first ${MOST_LISTED} of ${formatCount(rows.length)} groups. The download has them all.`
        }
        definition={DEFINITION}
        csvHref={csvHref}
        flush
      >
        <Table
          label={`Figures for ${lowerFirst(title)}`}
          columns={columnsOf(report)}
          rows={by.length > 0 ? [overall, ...listed] : listed}
          csv={false}
        />
      </Panel>
    </>
  );
}
