import { sum } from "d3-array";
import { buildCube } from "@/lib/agreement/cube";
import { agreementTrend } from "@/lib/agreement/trend";
import { summariseLatency } from "@/lib/latency/summary";
import { changesBetween } from "@/lib/notes/changes";
import { type Comparison, describeChanges } from "@/lib/notes/comparison";
import type { Sides } from "@/lib/notes/differences";
import { windowsAround } from "@/lib/notes/windows";
import { recordOf } from "@/lib/records";
import { bucketsOf, isWithin } from "@/lib/time/period";
import type { Filters } from "@/lib/view";
import { type Context, clockOf } from "@/server/context";
import { readSlices } from "@/server/summaries/slice-cache";
import { readStatus } from "@/server/summaries/status";

/** Agreement and latency in the `days` before a moment against the `days` after it. */
export async function compareAround(
  context: Context,
  at: number,
  days: number,
  { chapter, cohort }: Filters,
): Promise<Comparison> {
  const windows = windowsAround(at, days, clockOf(context));
  const filter = { chapter, cohort };
  const [status, slices] = await Promise.all([
    readStatus(context),
    readSlices(context, windows.whole, ["moments", "players", "hours", "latency"]),
  ]);
  const buckets = bucketsOf(windows.whole, context.now());
  const bySide = <Value>(figure: (side: typeof slices) => Value): Sides<Value> =>
    recordOf(["before", "after"] as const, (side) =>
      figure(slices.filter((slice) => isWithin(slice, windows[side]))),
    );

  const messages = bySide((side) =>
    sum(agreementTrend(side, filter, buckets, "composite"), (day) => day.messages),
  );
  const changes = status.backfill
    ? []
    : changesBetween(
        bySide((side) => buildCube(side, filter)),
        bySide((side) => summariseLatency(side, undefined, filter, buckets).summary),
      );
  return {
    status,
    answer: describeChanges(changes, messages),
    windows,
    partial: windows.after.end > context.now(),
    messages,
    changes,
    trends: {
      agreement: agreementTrend(slices, filter, buckets, "composite"),
      latency: summariseLatency(slices, undefined, filter, buckets).summary.trend,
    },
  };
}
