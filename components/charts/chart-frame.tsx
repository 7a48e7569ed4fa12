import { type ReactNode, useDeferredValue } from "react";
import { usePanelData } from "@/components/ui/panel-data";
import { ScrollArea } from "@/components/ui/scroll-area";
import { type Column, csvRows, Table } from "@/components/ui/table";

type Props<Row> = {
  label: string;
  height?: number;
  xLabel?: string;
  yLabel?: string;
  legend?: ReactNode;
  /** The chart as a table, for its text alternative and its CSV. */
  columns: Column<Row>[];
  rows: Row[];
  /** Called in the browser only, which keeps a chart nearly free for the server. */
  draw: () => ReactNode;
};

export function ChartFrame<Row>({
  label,
  height = 220,
  xLabel,
  yLabel,
  legend,
  columns,
  rows,
  draw,
}: Props<Row>): ReactNode {
  // False on the server and in the first render, so that a page's text never waits for its charts.
  const ready = useDeferredValue(true, false);
  const asTable = usePanelData({ label, kind: "chart", rows: () => csvRows(columns, rows) });
  if (asTable) {
    return (
      <ScrollArea label={`${label}, as a table`} height={height + 20} className="rounded-md border">
        <Table label={label} columns={columns} rows={rows} csv={false} />
      </ScrollArea>
    );
  }
  return (
    <div className="flex min-w-0 flex-col gap-1 text-muted text-xs">
      <div className="flex flex-wrap items-center gap-x-3.5 gap-y-1">
        <span className="mr-auto">{yLabel}</span>
        {legend}
      </div>
      <div role="img" aria-label={label} style={{ height }} className="select-none">
        {ready && draw()}
      </div>
      {xLabel && <p className="text-center">{xLabel}</p>}
    </div>
  );
}
