import { changesBetween } from "@/lib/notes/changes";
import { type Comparison, describeChanges } from "@/lib/notes/comparison";
import { windowsAround } from "@/lib/notes/windows";
import type { Filters } from "@/lib/view";
import { readAgreement } from "@/server/agreement/read-agreement";
import { type Context, clockOf } from "@/server/context";
import { readLatency } from "@/server/latency/read-latency";
import { readStatus } from "@/server/summaries/status";

/** Agreement and latency in the `days` before a moment against the `days` after it. */
export async function compareAround(
  context: Context,
  at: number,
  days: number,
  { chapter, cohort }: Filters,
): Promise<Comparison> {
  const windows = windowsAround(at, days, clockOf(context));
  const filters = { chapter, cohort };
  const [status, whole, before, after, wholeLatency, latencyBefore, latencyAfter] = await Promise.all([
    readStatus(context),
    readAgreement(context, windows.whole, filters),
    readAgreement(context, windows.before, filters),
    readAgreement(context, windows.after, filters),
    readLatency(context, windows.whole, filters),
    readLatency(context, windows.before, filters),
    readLatency(context, windows.after, filters),
  ]);
  const messages = { before: before.summary.messages, after: after.summary.messages };
  const changes = status.backfill
    ? []
    : changesBetween(
        { before: before.cube, after: after.cube },
        { before: latencyBefore.summary, after: latencyAfter.summary },
      );
  return {
    status,
    answer: describeChanges(changes, messages),
    days,
    windows,
    partial: windows.after.end > context.now(),
    messages,
    changes,
    trends: { agreement: whole.summary.trend, latency: wholeLatency.summary.trend },
  };
}
