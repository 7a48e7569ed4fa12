import type { ReactNode } from "react";
import { DeleteSegment } from "@/components/segments/segment-dialogs";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { Action } from "@/lib/action-result";
import { playersHref } from "@/lib/players/href";
import { only } from "@/lib/query/conditions";
import { rolloutHref } from "@/lib/rollouts/rollout";
import type { Deletion } from "@/lib/segments/inputs";
import type { SegmentsReport } from "@/lib/segments/segment";

type Row = SegmentsReport["segments"][number];

const HOW_TO = (
  <>
    Filter{" "}
    <Link href="/players" className="link">
      the players
    </Link>{" "}
    and choose “Save as a segment”, or save a list of ids here.
  </>
);

export function SegmentsPanel({
  report,
  remove,
}: {
  report: SegmentsReport;
  remove?: Action<Deletion>;
}): ReactNode {
  const { segments, everyone } = report;
  const membersHref = ({ name }: Row): string => playersHref({ segment: only(name) });
  const columns: Column<Row>[] = [
    { header: "Segment", value: ({ name }) => name, href: membersHref },
    {
      header: "Who is in it",
      value: ({ definition }) => definition,
      cell: ({ definition }) => <span className="block min-w-48 whitespace-normal">{definition}</span>,
      href: ({ rule }) => (rule ? playersHref(rule) : undefined),
    },
    { header: "Players", format: "count", value: ({ players }) => players, href: membersHref },
    { header: "Share", format: "share", value: ({ players }) => (everyone > 0 ? players / everyone : null) },
    {
      header: "Eligible for",
      value: ({ usedBy }) => usedBy.map((phase) => `Phase ${phase}`).join(", ") || null,
      href: ({ usedBy: [phase] }) => (phase === undefined ? undefined : rolloutHref(phase)),
    },
    { header: "Saved by", value: ({ savedBy }) => savedBy },
    {
      header: "Saved",
      value: ({ savedAt }) => new Date(savedAt).toISOString(),
      cell: ({ savedAt }) => <Time at={savedAt} />,
    },
  ];
  if (remove)
    columns.push({
      header: "Actions",
      cell: ({ id, name, usedBy }) =>
        usedBy.length > 0 ? "In use" : <DeleteSegment {...{ id, name, remove }} />,
    });
  return (
    <Panel
      title="Saved segments"
      summary={segments.length > 0 && HOW_TO}
      empty={segments.length === 0 && HOW_TO}
      flush
    >
      <Table label="Saved segments" columns={columns} rows={segments} rowKey={({ id }) => id} />
    </Panel>
  );
}
