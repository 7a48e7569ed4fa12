import type { ReactNode } from "react";
import { OptionalLink } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import type { AgreementReport, ThresholdCounts } from "@/lib/agreement/report";
import { formatCount } from "@/lib/format";
import type { Chapter } from "@/lib/game";
import { chapterLabel } from "@/lib/labels";
import { viewHref } from "@/lib/view";

type Row = ThresholdCounts & { chapter?: Chapter; threshold?: number };
type Outcome = "premature" | "missed" | "both";

export function ThresholdsPanel({ report: { thresholds, filters } }: { report: AgreementReport }): ReactNode {
  const href = (row: Row, threshold: Outcome): string | undefined =>
    row[threshold] > 0
      ? viewHref("/players", filters, { chapter: row.chapter ?? filters.chapter, threshold })
      : undefined;
  const count = (header: string, outcome: Outcome): Column<Row> => ({
    header,
    format: "count",
    value: (row) => row[outcome],
    href: (row) => href(row, outcome),
  });
  const total = (outcome: Outcome): ReactNode => (
    <OptionalLink href={href(thresholds, outcome)}>
      {formatCount(thresholds[outcome])} {outcome}
    </OptionalLink>
  );
  return (
    <Panel
      id="thresholds"
      title="Boss thresholds"
      explore={{ measure: "premature_rate", by: "chapter" }}
      summary={
        <>
          Where the scorer would change the game: {total("premature")}, {total("missed")}.
        </>
      }
      definition="Counted once for each player and chapter. Premature: the Bayesian composite reached the chapter's boss threshold and the deterministic one never did. Missed is the reverse."
      empty={
        thresholds.playerChapters === 0 && "No message in this view has both composite scores and a chapter."
      }
      flush
    >
      <Table<Row>
        label="Boss thresholds"
        rows={thresholds.byChapter.filter(({ playerChapters }) => playerChapters > 0)}
        columns={[
          { header: "Chapter", value: ({ chapter = null }) => chapterLabel(chapter) },
          { header: "Boss score", format: "count", value: ({ threshold }) => threshold },
          count("Premature", "premature"),
          count("Missed", "missed"),
          count("Both reached", "both"),

          {
            header: "Players",
            format: "count",
            value: ({ playerChapters }) => playerChapters,
            href: ({ chapter }) => viewHref("/players", filters, { chapter, metric: undefined, minPairs: 1 }),
          },
        ]}
      />
    </Panel>
  );
}
