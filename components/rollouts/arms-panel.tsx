import type { ReactNode } from "react";
import { CohortName } from "@/components/rollouts/cohort-name";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import type { RolloutReport } from "@/lib/rollouts/report";
import type { ArmFigures } from "@/lib/rollouts/results";
import { viewHref } from "@/lib/view";

const DEFINITION =
  "Counted: those whose outcomes the results use. Expected: as many as the weights lead one to expect. In it now: this attempt's players whom the game's table has in the cohort at this moment, hand-placed players included.";

export function ArmsPanel({
  report: { arms, present, inOtherAttempts, rollout },
}: {
  report: RolloutReport;
}): ReactNode {
  const columns: Column<ArmFigures>[] = [
    { header: "Arm", value: (arm) => arm.cohort, cell: (arm) => <CohortName cohort={arm.cohort} /> },
    { header: "Counted", value: (arm) => arm.players, format: "count" },
    { header: "Expected", value: (arm) => arm.expected, format: "count" },
    {
      header: "In it now",
      value: ({ cohort }) => present.find((size) => size.cohort === cohort)?.players ?? 0,
      format: "count",
      // The list of players goes by phase, so it would show other attempts' players too.
      href: ({ cohort }) =>
        inOtherAttempts.some((size) => size.cohort === cohort)
          ? undefined
          : viewHref("/players", { at: "present", phase: rollout.phase, cohort }),
    },
    { header: "Have played", value: (arm) => arm.activePlayers, format: "count" },
    { header: "Messages", value: (arm) => arm.messages, format: "count" },
    { header: "Sessions", value: (arm) => arm.sessions, format: "count" },
    { header: "Player-days", value: (arm) => arm.playerDays, format: "count" },
  ];
  return (
    <Panel wide flush title="Arms" definition={DEFINITION}>
      <Table label="Arms" columns={columns} rows={arms} rowKey={(arm) => arm.cohort} />
    </Panel>
  );
}
