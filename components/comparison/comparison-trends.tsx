import type { ReactNode } from "react";
import { TimeChart } from "@/components/charts/time-chart";
import { Panel, PanelGrid } from "@/components/ui/panel";
import { METRIC_COLORS, TONE_COLORS } from "@/lib/colors";
import type { Comparison } from "@/lib/comparison/comparison";
import { METRICS } from "@/lib/game";
import { METRIC_LABELS } from "@/lib/labels";
import { bucketMessagesHref } from "@/lib/messages/selection";
import type { Bucket } from "@/lib/time/period";
import type { Filters } from "@/lib/view";

export function ComparisonTrends({
  trends,
  view,
}: Pick<Comparison, "trends"> & { view: Filters }): ReactNode {
  const { agreement, latency } = trends;
  const pointsOf = (
    buckets: Bucket[],
    show: "pairs" | "latency",
  ): (Omit<Bucket, "bucket"> & { href: string })[] =>
    buckets.map(({ start, end, partial, bucket }) => ({
      start,
      end,
      partial,
      href: bucketMessagesHref(view, { start, end, bucket }, show),
    }));
  return (
    <PanelGrid>
      <Panel
        title="Gap by day"
        empty={agreement.every(({ messages }) => messages === 0) && "No messages in these days."}
      >
        <TimeChart
          label="Average gap by metric and day"
          format="points"
          yLabel="Points apart"
          drag="none"
          points={pointsOf(agreement, "pairs")}
          series={METRICS.map((metric) => ({
            label: METRIC_LABELS[metric],
            color: METRIC_COLORS[metric],
            values: agreement.map(({ metrics }) => metrics[metric].mae),
          }))}
        />
      </Panel>
      <Panel
        title="Latency by day"
        empty={latency.every(({ count }) => count === 0) && "No latency in these days."}
      >
        <TimeChart
          label="Latency by day"
          format="ms"
          yLabel="Latency (ms)"
          drag="none"
          points={pointsOf(latency, "latency")}
          series={[
            { label: "Median", color: TONE_COLORS.neutral, values: latency.map(({ p50 }) => p50) },
            { label: "p99", color: TONE_COLORS.accent, values: latency.map(({ p99 }) => p99) },
          ]}
        />
      </Panel>
    </PanelGrid>
  );
}
