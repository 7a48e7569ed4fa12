import type { ReactNode } from "react";
import { CohortName } from "@/components/rollouts/cohort-name";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { type FormatName, formatAs, formatInterval } from "@/lib/format";
import type { ArmScoring, RolloutResults } from "@/lib/rollouts/results";
import { type Estimate, noEstimate } from "@/lib/stats/estimate";

const COVERED: Record<RolloutResults["version"], string> = {
  1: "every message logged under the cohort's name in the rollout's days",
  2: "the messages that the arm's players sent while they were in it",
};

function estimateColumn(
  header: string,
  format: FormatName,
  estimateOf: (arm: ArmScoring) => Estimate,
): Column<ArmScoring> {
  const cell = (arm: ArmScoring): ReactNode => {
    const { value, interval } = estimateOf(arm);
    return (
      <>
        {formatAs(format, value)}{" "}
        {interval && <span className="text-muted text-xs">({formatInterval(interval, format)})</span>}
      </>
    );
  };
  return { header, format, cell, value: (arm) => estimateOf(arm).value };
}

export function ScoringPanel({
  results: { states, version },
  scoring,
}: {
  results: RolloutResults;
  scoring: ArmScoring[];
}): ReactNode {
  const definition = `Divergence is of the composite, in points. It and the latency cover ${COVERED[version]}. Surprises are each counted player's last seven${version > 1 ? ", weighted by their messages" : ""}.`;
  const crisisShare = ({ cohort }: ArmScoring): Estimate =>
    states.find((arm) => arm.cohort === cohort)?.crisisShare ?? noEstimate("no states");
  const columns: Column<ArmScoring>[] = [
    { header: "Arm", value: (arm) => arm.cohort, cell: (arm) => <CohortName cohort={arm.cohort} /> },
    estimateColumn("Average gap (MAE)", "number", (arm) => arm.mae),
    estimateColumn("Lean (bias)", "signed", (arm) => arm.bias),
    { header: "Latency p50", value: (arm) => arm.p50, format: "ms" },
    { header: "Latency p99", value: (arm) => arm.p99, format: "ms" },
    estimateColumn("Surprises in tier 2 or 3", "share", crisisShare),
  ];
  return (
    <Panel wide flush id="scoring" title="Agreement, latency and surprises" definition={definition}>
      <Table
        label="Agreement, latency and surprises"
        columns={columns}
        rows={scoring}
        rowKey={(arm) => arm.cohort}
      />
    </Panel>
  );
}
