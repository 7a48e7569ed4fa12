import type { ReactNode } from "react";
import { FIGURE_WORDING } from "@/components/agreement/figures";
import { TimeChart } from "@/components/charts/time-chart";
import type { Guide, Series } from "@/components/charts/types";
import { trendPoints } from "@/components/messages/trend-points";
import { Panel } from "@/components/ui/panel";
import type { TrendPoint } from "@/lib/agreement/report";
import { METRIC_COLORS } from "@/lib/colors";
import { METRICS, type Metric } from "@/lib/game";
import { METRIC_LABELS } from "@/lib/labels";
import type { Filters } from "@/lib/view";

const WORDS = {
  mae: {
    title: "Gap over time",
    yLabel: "Points apart",
    summary: "Lower is closer. Drag to choose days, or click one for its messages.",
  },
  bias: { title: "Bias over time", yLabel: "Points", summary: "Above zero, the Bayesian scorer runs high." },
};

type Props = {
  figure: keyof typeof WORDS;
  filters: Filters;
  trend: TrendPoint[];
  previous?: TrendPoint[];
  /** Gate 1's limit, which holds for the composite alone. */
  maeLimit?: number | null;
};

/** The composite comes with its four parts, unless the previous period needs the room. */
export function TrendPanel({ figure, filters, trend, previous, maeLimit }: Props): ReactNode {
  const { metric = "composite" } = filters;
  const { title, summary, yLabel } = WORDS[figure];
  const { format, definition } = FIGURE_WORDING[figure];
  const line = (name: Metric): Series => ({
    label: METRIC_LABELS[name],
    color: METRIC_COLORS[name],
    faint: name !== metric,
    values: trend.map(({ metrics }) => metrics[name][figure]),
    previous: previous?.map(({ metrics }) => metrics[name][figure]),
  });
  const limits: Guide[] = [];
  if (figure === "bias") limits.push({ value: 0, label: "" });
  if (maeLimit && metric === "composite")
    limits.push({ value: maeLimit, label: `Composite limit ${maeLimit}` });
  const shown = metric === "composite" && !previous ? METRICS : [metric];
  return (
    <Panel {...{ title, summary, definition }} explore={{ measure: figure, by: "day" }}>
      <TimeChart
        label={title}
        points={trendPoints(trend, filters, "pairs", ({ pairs }) => pairs)}
        series={shown.map(line)}
        {...{ format, yLabel, limits }}
      />
    </Panel>
  );
}
