import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { type FormatName, formatAs, formatInterval, plural } from "@/lib/format";
import type { Change, Outcome } from "@/lib/notes/changes";
import type { Comparison } from "@/lib/notes/comparison";
import { type Filters, viewHref } from "@/lib/view";

const OUTCOMES: Record<Outcome, [label: string, tone: Tone]> = {
  better: ["Better", "good"],
  worse: ["Worse", "bad"],
  moved: ["Changed sides", "warn"],
  tiny: ["Too small to matter", "neutral"],
  noise: ["Within noise", "neutral"],
  swing: ["Large, but within noise", "warn"],
  unknown: ["Can't tell", "neutral"],
};

function changeFormat({ format }: Change): FormatName {
  return format === "ratio" ? format : "signed";
}

function OutcomeCell({ outcome, change }: Change): ReactNode {
  const [label, tone] = OUTCOMES[outcome];
  return (
    <span className="flex items-center gap-2 whitespace-nowrap">
      <Badge tone={tone}>{label}</Badge>
      <span className="text-muted text-xs">{change.reason}</span>
    </span>
  );
}

function columnsOf(view: Filters): Column<Change>[] {
  return [
    {
      header: "Figure",
      value: ({ label }) => label,
      cell: ({ label, metric }) => (
        <Link
          href={viewHref(metric ? "/agreement" : "/latency", view, { metric })}
          className="link whitespace-nowrap"
        >
          {label}
        </Link>
      ),
    },
    { header: "Outcome", value: ({ outcome }) => OUTCOMES[outcome][0], cell: OutcomeCell },
    {
      header: "Before",
      align: "right",
      value: (row) => row.before,
      cell: (row) => formatAs(row.format, row.before),
    },
    {
      header: "After",
      align: "right",
      value: (row) => row.after,
      cell: (row) => formatAs(row.format, row.after),
    },
    {
      header: "Change",
      align: "right",
      value: (row) => row.change.value,
      cell: (row) => formatAs(changeFormat(row), row.change.value),
    },
    {
      header: "Likely",
      align: "right",
      cell: (row) => formatInterval(row.change.interval, changeFormat(row)),
    },
    { header: "Low", csvOnly: true, value: ({ change }) => change.interval?.[0] ?? null },
    { header: "High", csvOnly: true, value: ({ change }) => change.interval?.[1] ?? null },
  ];
}

const DEFINITION = `A figure has changed when the likely range of its change leaves out zero. The ranges are widened for the
  number of figures, so that a note after which nothing changed shows a change at most one time in twenty. Scores count
  each player as one unit, and latency each day. A change after a note need not be caused by it.`;

export function ChangesPanel({ comparison, view }: { comparison: Comparison; view: Filters }): ReactNode {
  const { changes, messages, windows, partial } = comparison;
  const isEmpty = changes.length === 0 || messages.before + messages.after === 0;
  return (
    <Panel
      title="Before and after"
      flush
      definition={DEFINITION}
      empty={isEmpty && "There are no figures for these days."}
      summary={
        <>
          {plural(messages.before, "message")} from <Time at={windows.before.start} /> to{" "}
          <Time at={windows.before.end} />, against {plural(messages.after, "message")} from{" "}
          <Time at={windows.after.start} />{" "}
          {partial ? (
            "so far"
          ) : (
            <>
              to <Time at={windows.after.end} />
            </>
          )}
          .
        </>
      }
    >
      <Table label="Before and after" columns={columnsOf(view)} rows={changes} />
    </Panel>
  );
}
