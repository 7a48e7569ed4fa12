import { type AgreementSummary, estimateOf } from "@/lib/agreement/report";
import type { ShadowFigures } from "@/lib/gates/shadow-criteria";
import type { LatencySummary } from "@/lib/latency/report";

export function shadowFiguresOf(
  { metrics, thresholds }: AgreementSummary,
  latency: LatencySummary,
): ShadowFigures {
  return {
    pearson: estimateOf(metrics.composite, "pearson"),
    mae: estimateOf(metrics.composite, "mae"),
    premature: thresholds.playerChapters === 0 ? null : thresholds.premature,
    p99: latency.p99,
  };
}
