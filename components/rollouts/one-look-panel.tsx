import type { ReactNode } from "react";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { formatInterval, plural } from "@/lib/format";
import type { RolloutResults } from "@/lib/rollouts/results";
import { changeOf, type OutcomeRow, outcomeRows } from "@/lib/rollouts/wording/outcomes";

const COLUMNS: Column<OutcomeRow>[] = [
  { header: "Outcome", value: (row) => row.label },
  { header: "Players", value: (row) => row.players, format: "count" },
  {
    header: "Raw interval",
    align: "right",
    value: ({ definition, raw, changeFormat }) =>
      formatInterval(raw && changeOf(definition, raw).interval, changeFormat),
  },
  { header: "Fixed-horizon p", value: (row) => row.p, format: "p" },
  { header: "Chance to beat control", value: (row) => row.chanceToBeat, format: "share" },
];

export function OneLookPanel({ results }: { results: RolloutResults }): ReactNode {
  const { sequence, withHistory } = results;
  return (
    <Panel
      wide
      flush
      title="Figures that decide nothing"
      summary={`The last two columns hold for one look planned in advance. The verdicts' intervals hold for every look, are tuned to ${plural(sequence.planned, "player")}, and use the past of ${plural(withHistory, "player")}.`}
    >
      <Table label="Figures that decide nothing" columns={COLUMNS} rows={outcomeRows(results)} />
    </Panel>
  );
}
