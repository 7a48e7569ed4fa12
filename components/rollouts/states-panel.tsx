import type { ReactNode } from "react";
import { BarChart } from "@/components/charts/bar-chart";
import { Panel } from "@/components/ui/panel";
import { cohortColor } from "@/lib/colors";
import { humanize } from "@/lib/labels";
import { totalOf } from "@/lib/state/weights";

type Props = {
  title: string;
  summary: string;
  arms: { cohort: string; counts: Record<string, number> }[];
  href?: (cohort: string, group: string) => string;
};

/** How each arm's players divide between some groups. */
export function StatesPanel({ title, summary, arms, href }: Props): ReactNode {
  const groups = Object.keys(arms[0]?.counts ?? {}).filter((group) =>
    arms.some(({ counts }) => counts[group]),
  );
  const series = arms.map(({ cohort, counts }) => {
    const players = totalOf(Object.values(counts));
    return {
      label: cohort,
      color: cohortColor(cohort),
      values: groups.map((group) => (players > 0 ? (counts[group] ?? 0) / players : null)),
      hrefs: href && groups.map((group) => href(cohort, group)),
    };
  });
  return (
    <Panel
      {...{ title, summary }}
      empty={groups.every((group) => group === "missing") && "No counted player's state holds this yet."}
    >
      <BarChart
        label={title}
        format="share"
        yLabel="Players"
        categories={groups.map(humanize)}
        series={series}
      />
    </Panel>
  );
}
