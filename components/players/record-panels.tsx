import type { ReactNode } from "react";
import { readingText } from "@/components/state/reading-text";
import { CodeBlock } from "@/components/ui/code-block";
import { Facts } from "@/components/ui/facts";
import { Panel } from "@/components/ui/panel";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { ABSENT, formatCount, formatNumber } from "@/lib/format";
import { UNASSIGNED_COHORT } from "@/lib/game";
import { chapterLabel, humanize } from "@/lib/labels";
import type { CohortChange, PlayerState } from "@/lib/players/report";

const timeOf = (at: string | null): ReactNode => (at ? <Time at={at} /> : ABSENT);

export function MetadataPanel({ state: { reading, ...row } }: { state: PlayerState }): ReactNode {
  return (
    <Panel title="Metadata">
      <Facts
        facts={[
          ["Chapter", readingText(reading.chapter, chapterLabel)],
          ["Messages in all", readingText(reading.totalMessages, formatCount)],
          ["In this chapter", readingText(reading.messagesInChapter, formatCount)],
          ["Since the last LLM call", readingText(reading.messagesSinceLlm, formatCount)],
          ["Last surprise", readingText(reading.lastSurprise, formatNumber)],
          ["Created", timeOf(row.createdAt)],
          ["Updated", timeOf(row.updatedAt)],
          ["Version", formatCount(row.version)],
          ["Schema version", readingText(reading.schemaVersion, String)],
        ]}
      />
    </Panel>
  );
}

export function DocumentPanel({ state: { document, bytes } }: { state: PlayerState }): ReactNode {
  return (
    <Panel
      title="Raw document"
      summary={`${formatCount(bytes)} bytes`}
      empty={document === null && "It is too large to show."}
    >
      <CodeBlock label="the state document" code={document ?? ""} />
    </Panel>
  );
}

export function CohortsPanel({ changes }: { changes: CohortChange[] }): ReactNode {
  return (
    <Panel
      title="Cohort history"
      empty={changes.length === 0 && "This player has never been assigned to a cohort."}
      flush
    >
      <Table
        label="Cohort history"
        rows={changes.toReversed()}
        columns={[
          { header: "From", value: ({ at }) => at, cell: ({ at }) => timeOf(at) },
          { header: "Cohort", value: ({ cohort }) => cohort ?? UNASSIGNED_COHORT },
          { header: "Phase", format: "count", value: ({ phase }) => phase },
          { header: "Set by", value: ({ source }) => humanize(source) },
        ]}
      />
    </Panel>
  );
}
