import type { Copy } from "@/db/copy/copy";
import { readPercentiles } from "@/db/latency/percentiles";
import { type LatencySummary, NO_LATENCIES } from "@/lib/latency/report";
import { bucketKeys } from "@/lib/time/period";
import type { PeriodView } from "@/server/summaries/scope";

/** The percentiles over the whole view and by bucket. */
export async function readLatency(
  copy: Copy,
  { period, view, buckets }: PeriodView,
): Promise<LatencySummary> {
  const { by, keyOf } = bucketKeys(period);
  const found = await readPercentiles(copy, view, by);
  return {
    ...(found.get(null) ?? NO_LATENCIES),
    reason: found.has(null) ? null : "no message has a usable latency",
    trend: buckets.map((bucket) => ({ ...bucket, ...(found.get(keyOf(bucket)) ?? NO_LATENCIES) })),
  };
}
