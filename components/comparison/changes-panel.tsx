import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { Change, Outcome } from "@/lib/comparison/changes";
import { type Comparison, OUTCOME_LABELS } from "@/lib/comparison/comparison";
import { type FormatName, formatAs, formatInterval, formatShare, plural } from "@/lib/format";
import { type Filters, viewHref } from "@/lib/view";

const TONES: Partial<Record<Outcome, Tone>> = { better: "good", worse: "bad", moved: "warn", swing: "warn" };

function changeFormat({ format }: Change): FormatName {
  if (format === "share") return "shareChange";
  return format === "ratio" ? format : "signed";
}

function OutcomeCell({ outcome, change, caveat }: Change): ReactNode {
  return (
    <span className="flex items-center gap-2 whitespace-nowrap">
      <Badge tone={TONES[outcome] ?? "neutral"}>{OUTCOME_LABELS[outcome]}</Badge>
      <span className="max-w-64 whitespace-normal text-muted text-xs">{change.reason ?? caveat}</span>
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
    { header: "Outcome", value: ({ outcome }) => OUTCOME_LABELS[outcome], cell: OutcomeCell },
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
      header: "Change, same mix",
      align: "right",
      value: (row) => row.change.value,
      cell: (row) => formatAs(changeFormat(row), row.change.value),
    },
    {
      header: "Confidence interval",
      align: "right",
      cell: (row) => formatInterval(row.change.interval, changeFormat(row)),
    },
    { header: "Low", csvOnly: true, value: ({ change }) => change.interval?.[0] ?? null },
    { header: "High", csvOnly: true, value: ({ change }) => change.interval?.[1] ?? null },
  ];
}

const DEFINITION = `Before and after are as measured. The change is worked out after both sides have been weighted to the same mix of
  chapters and experience, so players who merely moved on cause none. A figure has changed when the confidence interval leaves out
  zero. The intervals count each player as one unit, and are widened for the number of figures, so that where nothing changed, at
  most one comparison in twenty shows a change. A threshold's share is of those that either scorer reached.`;

export function ChangesPanel({ comparison, view }: { comparison: Comparison; view: Filters }): ReactNode {
  const { changes, messages, windows, partial, mixDistance } = comparison;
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
          {mixDistance !== null &&
            ` Their mixes of chapters and experience differ in ${formatShare(mixDistance)} of messages.`}
        </>
      }
    >
      <Table label="Before and after" columns={columnsOf(view)} rows={changes} />
    </Panel>
  );
}
