import type { ReactNode } from "react";
import { LineChart } from "@/components/charts/line-chart";
import { Panel, PanelGrid } from "@/components/ui/panel";
import { SCORER_COLORS } from "@/lib/colors";
import { formatPoints, formatSigned } from "@/lib/format";
import { BOSS_THRESHOLDS, METRICS, type Metric } from "@/lib/game";
import { METRIC_LABELS, SCORER_LABELS } from "@/lib/labels";
import type { Divergence } from "@/lib/players/divergence";
import { type PlayerLog, SCORERS } from "@/lib/players/history";
import { pathsOf } from "@/lib/players/paths";
import type { ReviewCase } from "@/lib/reviews/case";

type Props = { item: ReviewCase; history: PlayerLog; divergence: Record<Metric, Divergence> };

export function CasePaths({ item, history, divergence }: Props): ReactNode {
  const paths = pathsOf(history).metrics;
  const threshold = { value: BOSS_THRESHOLDS[item.chapter], label: "Boss threshold" };
  return (
    <PanelGrid>
      {[item.metric, ...METRICS.filter((metric) => metric !== item.metric)].map((metric, place) => (
        <Panel
          key={metric}
          title={METRIC_LABELS[metric]}
          summary={`Average gap ${formatPoints(divergence[metric].mae)}, bias ${formatSigned(divergence[metric].bias)}`}
          empty={divergence[metric].pairs === 0 && "No message has both scores."}
          wide={place === 0}
        >
          <LineChart
            label={`${METRIC_LABELS[metric]} by both scorers`}
            format="points"
            yLabel="Points"
            x={paths[metric].id.map(Number)}
            xFormat="count"
            xLabel="Message"
            height={place === 0 ? 240 : 120}
            limits={metric === "composite" ? [threshold] : undefined}
            series={SCORERS.map((scorer) => ({
              label: SCORER_LABELS[scorer],
              color: SCORER_COLORS[scorer],
              values: paths[metric][scorer],
            }))}
          />
        </Panel>
      ))}
    </PanelGrid>
  );
}
