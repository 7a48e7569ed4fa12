import type { ReactNode } from "react";
import { FigureStat } from "@/components/agreement/figure-stat";
import { Sparkline } from "@/components/charts/sparkline";
import { PercentileStat } from "@/components/latency/percentile-stat";
import { Stat, StatRow } from "@/components/ui/stat";
import { METRIC_COLORS, TONE_COLORS } from "@/lib/colors";
import { plural } from "@/lib/format";
import type { OverviewReport } from "@/lib/overview/report";
import { viewHref } from "@/lib/view";

/** The headline figures, each with its trend, and each a way to its own page. */
export function KeyTrends({
  report: { agreement, latency, previous, filters },
}: {
  report: OverviewReport;
}): ReactNode {
  const composite = {
    now: agreement.metrics.composite,
    before: previous?.agreement.metrics.composite,
    href: viewHref("/agreement", filters),
  };
  // A sparkline has no dashes to mark a bucket that is not over, so it leaves that one out.
  const trend = agreement.trend.filter(({ partial }) => !partial);
  return (
    <StatRow>
      <FigureStat name="mae" {...composite}>
        <Sparkline
          label="Trend of the average gap"
          color={METRIC_COLORS.composite}
          values={trend.map(({ mae }) => mae)}
        />
      </FigureStat>
      <FigureStat name="bias" {...composite}>
        <Sparkline
          label="Trend of the bias"
          color={METRIC_COLORS.composite}
          values={trend.map(({ bias }) => bias)}
          limit={0}
        />
      </FigureStat>
      <PercentileStat
        name="p99"
        label="Latency (p99)"
        now={latency}
        before={previous?.latency}
        href={viewHref("/latency", filters)}
      >
        <Sparkline
          label="Trend of the latency"
          values={latency.trend.slice(0, trend.length).map(({ p99 }) => p99)}
        />
      </PercentileStat>
      <Stat
        label="Messages"
        format="count"
        value={agreement.messages}
        previous={previous?.agreement.messages}
        note={`${plural(agreement.players, "player")} compared`}
        href={viewHref("/messages", filters)}
      >
        <Sparkline
          label="Trend of the number of messages"
          color={TONE_COLORS.neutral}
          values={trend.map(({ messages }) => messages || null)}
        />
      </Stat>
    </StatRow>
  );
}
