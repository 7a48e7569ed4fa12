import { type AgreementSummary, estimateOf } from "@/lib/agreement/report";
import type { Limits } from "@/lib/gates/limits";
import type { LatencySummary } from "@/lib/latency/report";
import type { Estimate } from "@/lib/stats/estimate";
import { judgeInterval, judgeValue, type Limit, type Verdict } from "@/lib/verdict";

/** What gate 1 measures. A count or a latency is null when there is nothing to count. */
export type ShadowFigures = {
  pearson: Estimate;
  mae: Estimate;
  premature: number | null;
  p99: number | null;
};

type ShadowCriterion = { id: keyof ShadowFigures; verdict: Verdict; limit: Limit };

export function judgeShadowFigures(
  { pearson, mae, premature, p99 }: ShadowFigures,
  limits: Limits,
): ShadowCriterion[] {
  const criterion = (
    id: keyof ShadowFigures,
    limit: Limit,
    judge: (limit: Limit) => Verdict,
  ): ShadowCriterion => ({
    id,
    limit,
    verdict: judge(limit),
  });
  return [
    criterion("pearson", { side: "above", value: limits.compositePearson }, (limit) =>
      judgeInterval(pearson.interval, limit),
    ),
    criterion("mae", { side: "below", value: limits.compositeMae }, (limit) =>
      judgeInterval(mae.interval, limit),
    ),
    criterion("premature", { side: "atMost", value: limits.prematureThresholds }, (limit) =>
      judgeValue(premature, limit),
    ),
    criterion("p99", { side: "below", value: limits.shadowP99Ms }, (limit) => judgeValue(p99, limit)),
  ];
}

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
