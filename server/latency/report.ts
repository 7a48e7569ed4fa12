import { describeFinding } from "@/lib/findings/describe";
import { discoverLatencyShift } from "@/lib/findings/discover";
import { judgeBudget, latencyAnswer } from "@/lib/latency/budget";
import { latencyHistogram } from "@/lib/latency/histogram";
import type { LatencyReport } from "@/lib/latency/report";
import { slowestMessages } from "@/lib/latency/slowest";
import { countLatencyExclusions, latencyByChapter } from "@/lib/latency/summary";
import { previousPeriod } from "@/lib/time/period";
import type { Filters } from "@/lib/view";
import type { Context } from "@/server/context";
import { currentLimits } from "@/server/gates/limits";
import { readLatency } from "@/server/latency/read-latency";
import { oneCopy } from "@/server/one-copy";
import { readMerged } from "@/server/summaries/merged-slices";
import { withPlayerIds } from "@/server/summaries/player-ids";
import { resolveScope } from "@/server/summaries/scope";
import { readSlices } from "@/server/summaries/slice-cache";

async function build(context: Context, filters: Filters): Promise<LatencyReport> {
  const filter = { chapter: filters.chapter, cohort: filters.cohort };
  const scope = await resolveScope(context, filters);
  const { period, status } = scope;
  const earlier = filters.compare && previousPeriod(period);
  const [{ summary, distribution }, slices, merged, limits] = await Promise.all([
    readLatency(context, period, filters),
    readSlices(context, period, ["latencyExclusions", "slowest"]),
    readMerged(context, period, ["latency"]),
    currentLimits(context),
  ]);

  const judged = status.backfill ? null : summary.p99;
  const budgets = {
    shadow: judgeBudget(distribution, judged, limits.shadowP99Ms),
    full: judgeBudget(distribution, judged, limits.fullP99Ms),
  };
  const exclusions = countLatencyExclusions(slices, filter);
  const slowest = await withPlayerIds(context, slowestMessages(slices, filter));
  return {
    answer: latencyAnswer(summary, budgets.shadow),
    ...scope,
    ...summary,
    excluded: Object.values(exclusions).reduce((sum, count) => sum + count, 0),
    exclusions,
    budgets,
    findings: discoverLatencyShift(period, summary).map((shift) => describeFinding(shift, filters, period)),
    histogram: latencyHistogram(distribution),
    byChapter: latencyByChapter(merged, filter),
    slowest: slowest.map((message) => ({ ...message, at: new Date(message.at).toISOString() })),
    previous: earlier ? { period: earlier, ...(await readLatency(context, earlier, filters)).summary } : null,
  };
}

export const latencyReport = oneCopy("latencyReport", build);
