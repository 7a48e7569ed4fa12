import type { ReactNode } from "react";
import { TimeChart } from "@/components/charts/time-chart";
import type { Guide, Series } from "@/components/charts/types";
import { PERCENTILE_WORDING, PERCENTILES } from "@/components/latency/percentiles";
import { trendPoints } from "@/components/messages/trend-points";
import { Panel } from "@/components/ui/panel";
import { TONE_COLORS } from "@/lib/colors";
import type { LatencySummary } from "@/lib/latency/report";
import type { Filters } from "@/lib/view";

const COLORS = {
  p50: TONE_COLORS.good,
  p90: TONE_COLORS.warn,
  p99: TONE_COLORS.accent,
  max: TONE_COLORS.neutral,
};

type Props = { filters: Filters; now: LatencySummary; before?: LatencySummary | null; limits: Guide[] };

export function LatencyTrendPanel({ filters, now, before, limits }: Props): ReactNode {
  const title = "Latency over time";
  const series = PERCENTILES.map(
    (name): Series => ({
      label: PERCENTILE_WORDING[name].label,
      color: COLORS[name],
      faint: name !== "p99",
      values: now.trend.map((point) => point[name]),
      previous: name === "p99" ? before?.trend.map(({ p99 }) => p99) : undefined,
    }),
  );
  return (
    <Panel
      title={title}
      explore={{ measure: "p99", by: "day" }}
      summary="The p99 line must stay below the budget. Drag to choose days, or click one for its messages."
      definition="How long the Bayesian step took. Each point is a nearest-rank percentile of that day's or hour's messages."
      wide
    >
      <TimeChart
        label={title}
        format="ms"
        yLabel="Milliseconds (log scale)"
        logY
        height={300}
        points={trendPoints(now.trend, filters, "latency", ({ count }) => count)}
        {...{ series, limits }}
      />
    </Panel>
  );
}
