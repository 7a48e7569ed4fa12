import { buildCube, type Cube, sampleIn } from "@/lib/agreement/cube";
import { estimateFigure, type Sample } from "@/lib/agreement/estimate-figure";
import type { AgreementSummary, MetricAgreement } from "@/lib/agreement/report";
import { countThresholds } from "@/lib/agreement/thresholds";
import { agreementTrend, countExclusions } from "@/lib/agreement/trend";
import { METRICS, type Metric } from "@/lib/game";
import { keysFrom } from "@/lib/population/player-states";
import { recordOf } from "@/lib/records";
import { FIGURE_NAMES } from "@/lib/stats/pair-figures";
import {
  type PlayerFilter,
  type PlayerTotals,
  playerTotals,
  reachedChapters,
} from "@/lib/summaries/player-totals";
import type { Exclusion } from "@/lib/summaries/reading";
import type { Slice } from "@/lib/summaries/slice";
import type { Bucket } from "@/lib/time/period";

function metricAgreement(sample: Sample, exclusions: Record<Exclusion, number>): MetricAgreement {
  const estimates = recordOf(FIGURE_NAMES, (name) => estimateFigure(sample, name));
  const [low, high] = [estimates.lowerLimit.value, estimates.upperLimit.value];
  const explained = FIGURE_NAMES.filter((name) => estimates[name].reason);
  return {
    pairs: sample.total.pairs,
    excluded: Object.values(exclusions).reduce((sum, count) => sum + count, 0),
    exclusions,
    ...recordOf(FIGURE_NAMES, (name) => estimates[name].value),
    limits: low === null || high === null ? null : [low, high],
    intervals: recordOf(FIGURE_NAMES, (name) => estimates[name].interval),
    reasons: recordOf(explained, (name) => estimates[name].reason),
  };
}

/** The headline figures, with the merged tables behind them for whoever goes on to more. */
export function summariseAgreement(
  slices: readonly Slice<"moments" | "players">[],
  hourly: readonly Slice<"hours">[],
  filter: PlayerFilter,
  buckets: Bucket[],
  metric: Metric,
): { summary: AgreementSummary; cube: Cube; totals: PlayerTotals; reached: Uint16Array } {
  const cube = buildCube(slices, filter);
  const totals = playerTotals(slices, filter, metric);
  const reached = reachedChapters(slices, filter);
  const exclusions = countExclusions(hourly, filter);
  const metrics = recordOf(METRICS, (name) =>
    metricAgreement(sampleIn(cube, { metric: name }), exclusions[name]),
  );
  const summary = {
    messages: metrics[metric].pairs + metrics[metric].excluded,
    players: keysFrom(totals.pairs, 1).length,
    metrics,
    thresholds: countThresholds(reached),
    trend: agreementTrend(hourly, filter, buckets, metric),
  };
  return { summary, cube, totals, reached };
}
