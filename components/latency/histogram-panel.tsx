import type { ReactNode } from "react";
import { Histogram } from "@/components/charts/histogram";
import { budgetGuides } from "@/components/latency/percentiles";
import { Panel } from "@/components/ui/panel";
import type { LatencyReport } from "@/lib/latency/report";
import { messagesHref } from "@/lib/messages/selection";

export function HistogramPanel({
  report: { histogram, filters, budgets },
}: {
  report: LatencyReport;
}): ReactNode {
  const title = "How long messages take";
  const bins = histogram
    .filter(({ count }) => count > 0)
    .map((bin) => ({
      ...bin,
      href: messagesHref(filters, { show: "latency", least: bin.from, below: bin.to }),
    }));
  return (
    <Panel
      title={title}
      summary="A second hump on the right is a separate, slower kind of message."
      definition="Each bar is about 12% wider than the last. Both axes are logarithmic, so that rare slow messages show."
    >
      <Histogram
        label={title}
        bins={bins}
        format="number"
        xLabel="Milliseconds (log scale)"
        countLabel="Messages"
        logX
        logCounts
        guides={budgetGuides(budgets)}
      />
    </Panel>
  );
}
