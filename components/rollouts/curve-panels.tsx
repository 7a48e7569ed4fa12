import type { ReactNode } from "react";
import { LineChart } from "@/components/charts/line-chart";
import { TimeChart } from "@/components/charts/time-chart";
import { Panel } from "@/components/ui/panel";
import { cohortColor } from "@/lib/colors";
import type { RolloutResults } from "@/lib/rollouts/results";
import { MIN_PLAYERS } from "@/lib/stats/estimate";

type Props = { results: RolloutResults };

export function EnrolmentPanel({ results: { days, arms } }: Props): ReactNode {
  return (
    <Panel title="Enrolment" summary="Counted players by the end of each day, with the steps marked.">
      <TimeChart
        label="Enrolment"
        format="count"
        yLabel="Players"
        drag="zoom"
        points={days}
        series={arms.map(({ cohort, enrolled }) => ({
          label: cohort,
          color: cohortColor(cohort),
          values: enrolled,
          kind: "bar",
        }))}
      />
    </Panel>
  );
}

export function RetentionPanel({ results: { arms } }: Props): ReactNode {
  const series = arms.map(({ cohort, retention }) => ({
    label: cohort,
    color: cohortColor(cohort),
    values: retention.map(({ share, players }) => (players >= MIN_PLAYERS ? share : null)),
  }));
  const length = Math.max(...series.map(({ values }) => values.findLastIndex((share) => share !== null) + 1));
  return (
    <Panel
      title="Retention"
      summary="Players who sent a message on each day after their assignment."
      definition="Each day counts only the players for whom it has ended, so later days rest on fewer."
      empty={length === 0 && `A day shows once it has ended for ${MIN_PLAYERS} players of an arm.`}
    >
      <LineChart
        label="Retention"
        format="share"
        yLabel="Players"
        x={Array.from({ length }, (_, index) => index + 1)}
        xFormat="count"
        xLabel="Day after assignment"
        series={series.map((curve) => ({ ...curve, values: curve.values.slice(0, length) }))}
      />
    </Panel>
  );
}
