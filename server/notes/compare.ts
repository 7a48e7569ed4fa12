import { readCube } from "@/db/agreement/read-cube";
import { countMessages } from "@/db/copy/ask";
import { changesBetween } from "@/lib/notes/changes";
import { type Comparison, describeChanges } from "@/lib/notes/comparison";
import type { Sides } from "@/lib/notes/differences";
import { windowsAround } from "@/lib/notes/windows";
import { refuseUnknownSegments } from "@/lib/segments/segment";
import type { Filters } from "@/lib/view";
import { readTrend } from "@/server/agreement/read-agreement";
import { type Context, clockOf } from "@/server/context";
import { cachedReport, type Sources } from "@/server/copy/cache";
import { readLatency } from "@/server/latency/read-latency";
import { type PeriodView, periodView } from "@/server/summaries/scope";

async function compare(
  { context, copy, status }: Sources,
  at: number,
  days: number,
  filters: Filters,
): Promise<Comparison> {
  const windows = windowsAround(at, days, clockOf(context));
  refuseUnknownSegments(filters, status.segments);
  const whole = periodView(windows.whole, filters, context.now());
  async function bySide<Value>(read: (side: PeriodView) => Promise<Value>): Promise<Sides<Value>> {
    const side = (name: keyof Sides<Value>): Promise<Value> =>
      read(periodView({ ...windows.whole, ...windows[name] }, filters, context.now()));
    const [before, after] = await Promise.all([side("before"), side("after")]);
    return { before, after };
  }

  const [messages, cubes, latencies, agreement, { trend: latency }] = await Promise.all([
    bySide(({ view }) => countMessages(copy, { view })),
    bySide(({ view }) => readCube(copy, view, { cohorts: [] })),
    bySide((side) => readLatency(copy, side)),
    readTrend(copy, whole, "composite"),
    readLatency(copy, whole),
  ]);
  const changes = status.backfill ? [] : changesBetween(cubes, latencies);
  return {
    status,
    answer: describeChanges(changes, messages),
    windows,
    partial: windows.after.end > context.now(),
    messages,
    changes,
    trends: { agreement, latency },
  };
}

/** Agreement and latency in the `days` before a moment against the `days` after it. */
export function compareAround(
  context: Context,
  at: number,
  days: number,
  filters: Filters,
): Promise<Comparison> {
  return cachedReport(context, ["around", at, days, filters], (sources) =>
    compare(sources, at, days, filters),
  );
}
