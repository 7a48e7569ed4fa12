import { summariseLatency } from "@/lib/latency/summary";
import { bucketsOf, type Period } from "@/lib/time/period";
import type { Filters } from "@/lib/view";
import type { Context } from "@/server/context";
import { oneCopy } from "@/server/one-copy";
import { readSlices } from "@/server/summaries/slice-cache";

/** The percentiles over the whole period and by bucket. */
async function read(
  context: Context,
  period: Period,
  { chapter, cohort }: Filters,
): Promise<ReturnType<typeof summariseLatency>> {
  const hourly =
    period.unit === "hour" ? await readSlices(context, period, ["latency", "latencyByHour"]) : undefined;
  const slices = hourly ?? (await readSlices(context, period, ["latency"]));
  return summariseLatency(slices, hourly, { chapter, cohort }, bucketsOf(period, context.now()));
}

export const readLatency = oneCopy("readLatency", read);
