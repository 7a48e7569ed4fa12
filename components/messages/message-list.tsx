import type { ReactNode } from "react";
import { MESSAGE_COLUMNS, MESSAGE_PROBLEMS } from "@/components/messages/message-columns";
import { Pager } from "@/components/ui/pagination";
import { Panel } from "@/components/ui/panel";
import { Table } from "@/components/ui/table";
import { formatCount } from "@/lib/format";
import { METRIC_LABELS } from "@/lib/labels";
import type { MessagesReport } from "@/lib/messages/report";
import { messagesHref } from "@/lib/messages/selection";
import { viewHref } from "@/lib/view";

export function MessageList({ report }: { report: MessagesReport }): ReactNode {
  const { filters, selection, metric, messages, total, offset, next, newer } = report;
  const shown = `${formatCount(offset + 1)}–${formatCount(offset + messages.length)}`;
  const hasProblems = messages.some(({ problems }) => problems.length > 0);
  return (
    <Panel
      title="Newest first"
      summary={`${METRIC_LABELS[metric]} scores. The difference is Bayesian minus deterministic.`}
      csvHref={viewHref("/api/v1/messages.csv", filters, selection)}
      flush
    >
      <Table
        label="Messages"
        csv={false}
        columns={hasProblems ? [...MESSAGE_COLUMNS, MESSAGE_PROBLEMS] : MESSAGE_COLUMNS}
        rows={messages}
        rowKey={({ id }) => id}
      />
      <Pager
        text={`${messages.length === 0 ? "None" : shown} of ${formatCount(total)}`}
        steps={{
          Newest: offset === 0 ? null : messagesHref(filters, selection),
          Newer: newer && viewHref("/messages", filters, selection, { before: newer }),
          Older: next && viewHref("/messages", filters, selection, { after: next }),
        }}
      />
    </Panel>
  );
}
