import { sum } from "d3-array";
import { readCube } from "@/db/agreement/read-cube";
import { readThresholdSums, readWeightedLatencies } from "@/db/comparison/sides";
import { ask } from "@/db/copy/ask";
import { changesBetween, type Side } from "@/lib/comparison/changes";
import type { Comparison, Windows } from "@/lib/comparison/comparison";
import { bothSides, mixDistance, mixFactors, type Sides } from "@/lib/comparison/mix";
import type { Filters } from "@/lib/view";
import { readTrend } from "@/server/agreement/read-agreement";
import type { Sources } from "@/server/copy/cache";
import { readLatency } from "@/server/latency/read-latency";
import { type PeriodView, periodView, refuseUnknownNames } from "@/server/summaries/scope";

async function onEachSide<Value>(read: (side: keyof Sides<Value>) => Promise<Value>): Promise<Sides<Value>> {
  const [before, after] = await Promise.all([read("before"), read("after")]);
  return { before, after };
}

/** Everything in gate 1, and each metric, in one stretch of time against another. */
export async function compareWindows(
  { context, copy, status }: Sources,
  windows: Windows,
  filters: Filters,
): Promise<Comparison> {
  refuseUnknownNames(filters, status);
  const whole = periodView(windows.whole, filters, context.now());
  const seen: Sides<PeriodView> = bothSides(windows, (span) =>
    periodView({ ...windows.whole, ...span }, filters, context.now()),
  );
  const messages = await onEachSide((side) =>
    ask(copy, { view: seen[side].view, by: ["chapter", "experience"], aggregates: ["messages"] }),
  );
  const factors = mixFactors(messages);
  async function readSide(side: keyof Sides<Side>): Promise<Side> {
    const { view } = seen[side];
    const [cube, thresholds, summary, weighted] = await Promise.all([
      readCube(copy, view, { cohorts: [] }),
      readThresholdSums(copy, view),
      readLatency(copy, seen[side]),
      readWeightedLatencies(copy, view, factors[side]),
    ]);
    return { cube, thresholds, latency: { summary, ...weighted } };
  }

  const [sides, agreement, { trend: latency }] = await Promise.all([
    onEachSide(readSide),
    readTrend(copy, whole, "composite"),
    readLatency(copy, whole),
  ]);
  return {
    windows,
    partial: windows.after.end > context.now(),
    messages: bothSides(messages, (rows) => sum(rows, (row) => row.messages)),
    mixDistance: mixDistance(bothSides(sides, ({ cube }) => cube)),
    changes: status.backfill ? [] : changesBetween(sides),
    trends: { agreement, latency },
  };
}
