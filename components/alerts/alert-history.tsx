import type { ReactNode } from "react";
import { LevelBadge } from "@/components/ui/level-badge";
import { Link } from "@/components/ui/link";
import { Pagination } from "@/components/ui/pagination";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { AlertsReport, Delivery } from "@/lib/alerts/alert";
import { plural } from "@/lib/format";
import { humanize } from "@/lib/labels";
import { formatDuration } from "@/lib/time/format";
import { viewHref } from "@/lib/view";

type Row = AlertsReport["history"][number];

function deliveryText({ event, state, attempts, failure }: Delivery): string {
  if (state === "delivered") return `${humanize(event)} sent.`;
  if (state === "abandoned") return `${humanize(event)} not sent. ${failure}`;
  return `${humanize(event)} ${failure ? `will be retried, after ${plural(attempts, "attempt")}. ${failure}` : "queued."}`;
}

function Noted({ note, children }: { note: string | null; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-48 whitespace-normal">
      {children}
      <p className="text-muted text-xs">{note}</p>
    </div>
  );
}

const COLUMNS: Column<Row>[] = [
  { header: "Fired", value: (row) => row.firedAt.toISOString(), cell: (row) => <Time at={row.firedAt} /> },
  { header: "Level", value: (row) => row.level, cell: (row) => <LevelBadge level={row.level} /> },
  {
    header: "Alert",
    value: (row) => `${row.title}. ${row.detail}`,
    cell: ({ title, href, detail }) => (
      <Noted note={detail}>
        <Link href={href} className="link">
          {title}
        </Link>
      </Noted>
    ),
  },
  {
    header: "Recovered",
    value: (row) => row.recoveredAt?.toISOString() ?? null,
    cell: ({ firedAt, recoveredAt, recovery }) => (
      <Noted note={recovery}>
        {recoveredAt ? `After ${formatDuration(recoveredAt.getTime() - firedAt.getTime())}` : "Still firing"}
      </Noted>
    ),
  },
  { header: "Webhook", value: (row) => row.deliveries.map(deliveryText).join(" ") || null },
];

export function AlertHistory({
  report,
  ...paging
}: {
  report: AlertsReport;
  page: number;
  pageSize: number;
}): ReactNode {
  const { history, total } = report;
  return (
    <Panel title="History" flush empty={total === 0 && "No alert has fired yet."}>
      <Table label="Alert history" columns={COLUMNS} rows={history} rowKey={(row): number => row.id} />
      <Pagination {...paging} total={total} href={(page): string => viewHref("/alerts", { page })} />
    </Panel>
  );
}
