import type { ReactNode } from "react";
import { PERCENTILES } from "@/components/latency/percentiles";
import { MESSAGE_IDENTITY } from "@/components/messages/message-columns";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { chapterLabel } from "@/lib/labels";
import type { LatencyReport, SlowMessage } from "@/lib/latency/report";
import { messagesHref } from "@/lib/messages/selection";

type Props = { report: LatencyReport };
type ChapterRow = LatencyReport["byChapter"][number];

export function ChaptersPanel({ report: { byChapter, filters } }: Props): ReactNode {
  const percentiles = PERCENTILES.map(
    (name): Column<ChapterRow> => ({
      header: name === "max" ? "Slowest" : name,
      format: "points",
      value: (row) => row[name],
    }),
  );
  return (
    <Panel title="By chapter" explore={{ measure: "p99", by: "chapter" }} summary="In milliseconds." flush>
      <Table<ChapterRow>
        label="Latency by chapter"
        rows={byChapter}
        columns={[
          { header: "Chapter", value: ({ chapter }) => chapterLabel(chapter) },
          {
            header: "Messages",
            format: "count",
            value: ({ count }) => count,
            href: ({ chapter }) => messagesHref({ ...filters, chapter }, { show: "latency" }),
          },
          ...percentiles,
        ]}
      />
    </Panel>
  );
}

export function SlowestPanel({ report: { slowest } }: Props): ReactNode {
  return (
    <Panel title="Slowest messages" wide flush>
      <Table<SlowMessage>
        label="Slowest messages"
        rows={slowest}
        columns={[
          ...MESSAGE_IDENTITY,
          { header: "Latency (ms)", format: "number", value: ({ latency }) => latency },
        ]}
      />
    </Panel>
  );
}
