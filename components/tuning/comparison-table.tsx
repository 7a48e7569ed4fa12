import type { ReactNode } from "react";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import { formatAs, plural } from "@/lib/format";
import { limitText } from "@/lib/gates/wording";
import { humanize } from "@/lib/labels";
import { SIDES } from "@/lib/tuning/comparison";
import { COMPARED, type ComparedRow, type ScenarioReport } from "@/lib/tuning/report";
import { changeText, excludedText } from "@/lib/tuning/wording";

const COLUMNS: Column<ComparedRow>[] = [
  {
    header: "Figure",
    value: ({ id }) => COMPARED[id].label,
    cell: ({ id, gate }) => (
      <div className="whitespace-normal">
        {COMPARED[id].label}
        {gate && (
          <p className="text-muted text-xs">
            Must be {limitText({ limits: [gate.limit], format: COMPARED[id].format })}
          </p>
        )}
      </div>
    ),
  },
  ...SIDES.map(
    (side): Column<ComparedRow> => ({
      header: humanize(side),
      align: "right",
      value: (row) => row[side],
      cell: ({ id, gate, [side]: value }) => (
        <div className="flex flex-col items-end gap-0.5">
          {formatAs(COMPARED[id].format, value)}
          {gate && <VerdictBadge verdict={gate[side]} />}
        </div>
      ),
    }),
  ),
  {
    header: "Change",
    align: "right",
    value: ({ change }) => change.value,
    cell: (row) => (
      <div className="min-w-28 whitespace-normal">{changeText(row).replace(/ to /, "\u00a0to\u00a0")}</div>
    ),
  },
  { header: "Interval low", csvOnly: true, value: ({ change }) => change.interval?.[0] ?? null },
  { header: "Interval high", csvOnly: true, value: ({ change }) => change.interval?.[1] ?? null },
];

export function ComparisonTable({ label, criteria }: { label: string; criteria: ComparedRow[] }): ReactNode {
  return <Table label={label} rows={criteria} columns={COLUMNS} />;
}

export function ComparisonPanel({
  report: { criteria, pairs, players, excluded },
}: {
  report: ScenarioReport;
}): ReactNode {
  return (
    <Panel
      title="Before and after"
      summary={`${plural(pairs, "message")} from ${plural(players, "player")}, as logged and as rescored. ${excludedText(excluded)}`}
      definition="Every message in the view is rescored exactly, and the deterministic scores stay as they are. Both sides have the same players, so the change, whose 95% interval is in brackets, is known more closely than either. The verdicts are gate 1's. Players are taken to write what they wrote, though an earlier or later boss might have changed that."
      flush
    >
      <ComparisonTable label="Before and after" criteria={criteria} />
    </Panel>
  );
}
