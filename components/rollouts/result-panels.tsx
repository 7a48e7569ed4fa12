import type { ReactNode } from "react";
import { GateCriteria } from "@/components/gates/gate-criteria";
import { StatesPanel } from "@/components/rollouts/states-panel";
import { ButtonLink } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import type { GateReport } from "@/lib/gates/report";
import type { RolloutReport } from "@/lib/rollouts/report";
import { isLive } from "@/lib/rollouts/rollout";
import { viewHref } from "@/lib/view";

export function GatePanel({ gate }: { gate: GateReport }): ReactNode {
  const actions = (
    <>
      <VerdictBadge verdict={gate.verdict} />
      <ButtonLink size="sm" href={`/gates/${gate.gate}`}>
        Review the gate
      </ButtonLink>
    </>
  );
  return (
    <Panel wide flush title={`Gate ${gate.gate}: ${gate.name}`} summary={gate.answer} actions={actions}>
      <GateCriteria report={gate} />
    </Panel>
  );
}

export function StatePanels({ report }: { report: RolloutReport }): ReactNode {
  const { rollout, states } = report;
  // Frozen counts are of a moment that the list of players no longer shows.
  const playersBy = (filter: string): ((cohort: string, group: string) => string) | undefined =>
    isLive(rollout)
      ? (cohort, group) =>
          viewHref("/players", { at: "present", phase: rollout.phase, cohort, [filter]: group })
      : undefined;
  return (
    <>
      <StatesPanel
        title="Mood"
        summary="The companion's mood toward each arm's players."
        arms={states.map(({ cohort, moods }) => ({ cohort, counts: moods }))}
        href={playersBy("mood")}
      />
      <StatesPanel
        title="Engagement"
        summary="Each arm's players by their dominant pattern of play."
        arms={states.map(({ cohort, engagement }) => ({ cohort, counts: engagement }))}
        href={playersBy("pattern")}
      />
    </>
  );
}
