import type { ReactNode } from "react";
import { IntervalPlot } from "@/components/charts/interval-plot";
import { TimeChart } from "@/components/charts/time-chart";
import { Panel } from "@/components/ui/panel";
import { cohortColor } from "@/lib/colors";
import { changeFormat, type OutcomeDefinition } from "@/lib/rollouts/outcomes";
import type { RolloutResults, Trends } from "@/lib/rollouts/results";

type Props = { results: RolloutResults; trends: Trends | null; outcome: OutcomeDefinition };

export function TrendPanels({ results, trends, outcome }: Props): ReactNode {
  const arms = Object.entries(trends?.outcomes[outcome.name] ?? {});
  const format = changeFormat(outcome);
  const limit = Object.values(results.outcomes[outcome.name] ?? {})[0]?.judgement?.limit.value;
  const margin = limit ? { value: limit, label: "Margin" } : undefined;
  const absent =
    arms.length === 0 &&
    (trends
      ? "This outcome comes from present states, which have no past."
      : "These results hold no trends.");
  const stretches = (trends?.stretches ?? []).flatMap(({ first, last }, stretch) =>
    arms.flatMap(([cohort, { sinceAssignment }]) => {
      const estimate = sinceAssignment[stretch];
      const days = first === last ? `Day ${first}` : `Days ${first}–${last}`;
      return estimate?.interval
        ? { label: arms.length > 1 ? `${days}: ${cohort}` : days, estimate, color: cohortColor(cohort) }
        : [];
    }),
  );
  return (
    <>
      <Panel
        title="Effect over time"
        summary="The change from control as it stood at the end of each day, with its interval."
        empty={
          absent ||
          (arms.every(([, { overTime }]) => !overTime.at(-1)?.interval) && "It has no interval yet.")
        }
      >
        <TimeChart
          label={`${outcome.label} over time`}
          format={format}
          yLabel="Change from control"
          drag="zoom"
          points={trends?.days ?? []}
          limits={[margin ?? { value: 0, label: "No change" }]}
          series={arms.map(([cohort, { overTime }]) => ({
            label: cohort,
            color: cohortColor(cohort),
            values: overTime.map(({ value, interval }) => interval && value),
            band: overTime.map(({ interval }) => interval),
          }))}
        />
      </Panel>
      <Panel
        title="Effect by days since assignment"
        summary="A change that fades from the first days to the later ones is novelty."
        definition="Each stretch counts only what players did in those days after their own assignment. Later stretches rest on those who joined early."
        empty={
          absent ||
          (stretches.length === 0 && "It takes an outcome that adds up by day, and 30 players an arm.")
        }
      >
        <IntervalPlot
          label={`${outcome.label} by days since assignment`}
          {...{ format, limit: margin, rows: stretches }}
          axisLabel="Change from control"
        />
      </Panel>
    </>
  );
}
