import { groups } from "d3-array";
import type { ReactNode } from "react";
import { spanOf } from "@/components/charts/axes";
import { IntervalPlot, type IntervalRow } from "@/components/charts/interval-plot";
import { VERDICT_COLORS } from "@/components/rollouts/outcomes-table";
import { Panel, PanelGrid } from "@/components/ui/panel";
import { plural } from "@/lib/format";
import { GROUPINGS } from "@/lib/rollouts/measurement/groups";
import { changeFormat, type OutcomeDefinition } from "@/lib/rollouts/outcomes";
import type { RolloutResults } from "@/lib/rollouts/results";
import { changeOf } from "@/lib/rollouts/wording/outcomes";
import { noEstimate } from "@/lib/stats/estimate";
import { judgeInterval } from "@/lib/verdict";

const DEFINITIONS: Record<RolloutResults["version"], string> = {
  1: "These intervals make no allowance for looking at several groups, so take a lone one that stands out as a lead.",
  2: "A group goes by what was known when each player was assigned. The intervals are widened for the number of groups, so that chance marks one as harmed in at most 5% of rollouts.",
};

export function GroupsPanels({
  results,
  outcome,
}: {
  results: RolloutResults;
  outcome: OutcomeDefinition;
}): ReactNode {
  const { treatments, version, withheld } = results;
  const limit = Object.values(results.outcomes[outcome.name] ?? {})[0]?.judgement?.limit;
  const rows = results.groups.flatMap(({ by, value, players, outcomes }) =>
    Object.entries(outcomes[outcome.name] ?? {}).map(([cohort, comparison]) => {
      const change = changeOf(outcome, comparison);
      const verdict = limit && version > 1 && !withheld ? judgeInterval(change.interval, limit) : "undecided";
      const row: IntervalRow = {
        label: GROUPINGS[by].show(value) + (treatments.length > 1 ? `: ${cohort}` : ""),
        note: plural(players, "player"),
        // A handful of players would stretch the axis with noise.
        estimate: change.interval ? change : noEstimate(change.reason.split(":")[0] ?? ""),
        color: VERDICT_COLORS[verdict],
        verdict: verdict === "undecided" ? undefined : verdict,
      };
      return { by, row };
    }),
  );
  const domain = spanOf([0, limit?.value, ...rows.flatMap(({ row }) => row.estimate.interval ?? [])]);
  if (rows.length === 0) return <Panel title="Groups" empty="This outcome counts nobody yet." />;
  return (
    <PanelGrid>
      {groups(rows, ({ by }) => by).map(([by, some]) => (
        <Panel key={by} title={GROUPINGS[by].label} definition={DEFINITIONS[version]}>
          <IntervalPlot
            label={`${outcome.label} by ${GROUPINGS[by].label.toLowerCase()}`}
            format={changeFormat(outcome)}
            domain={domain}
            rows={some.map(({ row }) => row)}
            axisLabel="Change from control"
            limit={limit?.value ? { value: limit.value, label: "Margin" } : undefined}
          />
        </Panel>
      ))}
    </PanelGrid>
  );
}
