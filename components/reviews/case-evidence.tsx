import type { ReactNode } from "react";
import { TimeChart } from "@/components/charts/time-chart";
import { Panel } from "@/components/ui/panel";
import { SCORER_COLORS } from "@/lib/colors";
import { METRIC_LABELS, SCORER_LABELS } from "@/lib/labels";
import type { ReviewCase } from "@/lib/reviews/case";
import { type Evidence, readingsOf } from "@/lib/reviews/evidence";
import { toUnits } from "@/lib/summaries/reading";

export function CaseEvidence({
  item: { metric },
  evidence: { messages },
}: {
  item: ReviewCase;
  evidence: Evidence;
}): ReactNode {
  return (
    <Panel title={METRIC_LABELS[metric]}>
      <TimeChart
        label={METRIC_LABELS[metric]}
        format="points"
        drag="none"
        points={messages.map(([start]) => ({ start }))}
        series={(["deterministic", "bayesian"] as const).map((scorer, side) => ({
          label: SCORER_LABELS[scorer],
          color: SCORER_COLORS[scorer],
          values: messages.map((message) => toUnits(readingsOf(message, metric)[side] ?? -1)),
        }))}
      />
    </Panel>
  );
}
