import type { ReactNode } from "react";
import {
  FIGURE_WORDING,
  LIKELY_RANGE,
  LIMITS_OF_AGREEMENT,
  type WordedFigure,
} from "@/components/agreement/figures";
import { OptionalLink } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import type { AgreementReport, MetricAgreement } from "@/lib/agreement/report";
import { formatAs, formatInterval } from "@/lib/format";
import { METRICS, type Metric } from "@/lib/game";
import { METRIC_LABELS } from "@/lib/labels";
import { type MessageSelection, messagesHref } from "@/lib/messages/selection";
import { type Filters, viewHref } from "@/lib/view";

type Row = MetricAgreement & { metric: Metric; filters: Filters };

function opens(selection: MessageSelection): (row: Row) => string {
  return ({ filters }) => messagesHref(filters, selection);
}

function endColumns(header: string, interval: (row: Row) => number[] | null): Column<Row>[] {
  return ["low", "high"].map((end, side) => ({
    header: `${header}, ${end}`,
    value: (row) => interval(row)?.[side],
    csvOnly: true,
  }));
}

function figureColumns(name: WordedFigure, href?: (row: Row) => string): Column<Row>[] {
  const { label, format } = FIGURE_WORDING[name];
  const cell = (row: Row): ReactNode => (
    <>
      <OptionalLink href={row[name] === null ? undefined : href?.(row)}>
        {formatAs(format, row[name])}
      </OptionalLink>
      <small>{row.reasons[name] ?? formatInterval(row.intervals[name], format)}</small>
    </>
  );
  return [
    { header: label, format, value: (row) => row[name], cell },
    ...endColumns(label, (row) => row.intervals[name]),
  ];
}

const COLUMNS: Column<Row>[] = [
  {
    header: "Metric",
    value: ({ metric }) => METRIC_LABELS[metric],
    href: ({ filters }) => viewHref("/agreement", filters),
  },
  {
    header: "Messages compared",
    format: "count",
    value: ({ pairs }) => pairs,
    href: opens({ show: "pairs" }),
  },
  {
    header: "Left out",
    format: "count",
    value: ({ excluded }) => excluded,
    href: opens({ show: "excluded" }),
  },
  ...figureColumns("mae"),
  ...figureColumns("bias"),
  ...figureColumns("rmse"),
  { header: "Limits", align: "right", cell: ({ limits }) => formatInterval(limits, "signed") },
  ...endColumns("Limits", ({ limits }) => limits),
  ...figureColumns("within5", opens({ show: "within", points: 5 })),
  ...figureColumns("within10", opens({ show: "within", points: 10 })),
  ...figureColumns("pearson"),
  ...figureColumns("concordance"),
];

export function MetricsTable({ report: { metrics, filters } }: { report: AgreementReport }): ReactNode {
  const rows = METRICS.map((metric) => ({
    ...metrics[metric],
    metric,
    filters: { ...filters, metric: metric === "composite" ? undefined : metric },
  }));
  const { rmse, concordance } = FIGURE_WORDING;
  return (
    <Panel
      title="Every metric"
      summary="Under each figure is its 95% interval."
      definition={`${LIKELY_RANGE} RMSE: ${rmse.definition} ${LIMITS_OF_AGREEMENT} ${concordance.definition}`}
      wide
      flush
    >
      <Table label="Agreement by metric" columns={COLUMNS} rows={rows} />
    </Panel>
  );
}
