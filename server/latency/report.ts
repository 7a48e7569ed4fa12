import { sum } from "d3-array";
import { latencyExclusions } from "@/db/agreement/left-out";
import { countMessages } from "@/db/copy/ask";
import { readLatencyCounts, readPercentiles, readSlowest } from "@/db/latency/percentiles";
import { describeFinding } from "@/lib/findings/describe";
import { findLatencyShifts, surroundings } from "@/lib/findings/shifts";
import { CHAPTERS, UNKNOWN_CHAPTER } from "@/lib/game";
import { judgeBudget, latencyAnswer } from "@/lib/latency/budget";
import { latencyHistogram } from "@/lib/latency/histogram";
import type { LatencyReport } from "@/lib/latency/report";
import type { Filters } from "@/lib/view";
import { type Context, clockOf } from "@/server/context";
import { cachedReport, type Sources } from "@/server/copy/cache";
import { currentLimits } from "@/server/gates/limits";
import { readLatency } from "@/server/latency/read-latency";
import { periodView, scopeOf } from "@/server/summaries/scope";

async function build(sources: Sources, filters: Filters): Promise<LatencyReport> {
  const { context, copy, status } = sources;
  const { scope, present, previous } = scopeOf(sources, filters);
  const { period, view } = present;
  const [summary, counts, chapters, slowest, exclusions, repeats, limits, earlier, around] =
    await Promise.all([
      readLatency(copy, present),
      readLatencyCounts(copy, view),
      readPercentiles(copy, view, "chapter"),
      readSlowest(copy, view),
      latencyExclusions(copy, view),
      countMessages(copy, { view, repeats: true }),
      currentLimits(context),
      previous && readLatency(copy, previous),
      readLatency(copy, periodView(surroundings(period, clockOf(context)), filters, context.now())),
    ]);

  const judged = status.backfill ? null : summary.p99;
  const budgets = {
    shadow: judgeBudget(counts, judged, limits.shadowP99Ms),
    full: judgeBudget(counts, judged, limits.fullP99Ms),
  };
  return {
    answer: latencyAnswer(summary, budgets.shadow),
    ...scope,
    ...summary,
    excluded: sum(Object.values(exclusions)),
    exclusions,
    repeats,
    budgets,
    findings: findLatencyShifts(period, around.trend).map((shift) => describeFinding(shift, filters, status)),
    histogram: latencyHistogram(counts),
    byChapter: [...CHAPTERS, UNKNOWN_CHAPTER].flatMap((chapter) => {
      const percentiles = chapters.get(chapter);
      return percentiles ? { chapter, ...percentiles } : [];
    }),
    slowest,
    previous: previous && earlier ? { period: previous.period, ...earlier } : null,
  };
}

export function latencyReport(context: Context, filters: Filters): Promise<LatencyReport> {
  return cachedReport(context, ["latency", filters], (sources) => build(sources, filters));
}
