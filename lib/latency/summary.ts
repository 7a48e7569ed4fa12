import { CHAPTERS, UNKNOWN_CHAPTER } from "@/lib/game";
import type { LatencyReport, LatencySummary, Percentiles } from "@/lib/latency/report";
import { recordOf } from "@/lib/records";
import { type Distribution, DistributionBuilder, percentile } from "@/lib/stats/distribution";
import { HOUR_SLOTS } from "@/lib/summaries/parts/latency";
import type { PlayerFilter } from "@/lib/summaries/player-totals";
import { EXCLUSIONS, type Exclusion, SCALE } from "@/lib/summaries/reading";
import { eachRun, type Slice } from "@/lib/summaries/slice";
import { bucketIndex } from "@/lib/time/bucket-index";
import type { Bucket, Span } from "@/lib/time/period";
import { MINUTE_MS } from "@/lib/time/units";

function percentilesOf(distribution: Distribution): Percentiles {
  const at = (share: number): number | null => {
    const reading = percentile(distribution, share);
    return reading === null ? null : reading / SCALE;
  };
  return { count: distribution.total, p50: at(0.5), p90: at(0.9), p99: at(0.99), max: at(1) };
}

function addSlices(
  builder: DistributionBuilder,
  slices: readonly Slice<"latency">[],
  filter: PlayerFilter,
): DistributionBuilder {
  eachRun(slices, "latency", filter, ({ key, columns: { count }, from, to }) => {
    for (let row = from; row < to; row++) builder.add(key[row]!, count[row]!);
  });
  return builder;
}

/** Visits the readings of one hour, which may be a small part of a slice. */
export function eachReadingInHour(
  slices: readonly Slice<"latencyByHour">[],
  filter: PlayerFilter,
  hour: Span,
  visit: (reading: number, count: number) => void,
): void {
  eachRun(slices, "latencyByHour", filter, ({ slice, key, columns: { count }, from, to }) => {
    for (let row = from; row < to; row++) {
      const at = slice.start + (key[row]! % HOUR_SLOTS) * MINUTE_MS;
      if (at >= hour.start && at < hour.end) visit(Math.floor(key[row]! / HOUR_SLOTS), count[row]!);
    }
  });
}

function touching<Item extends Span>(items: readonly Item[], { start, end }: Span): Item[] {
  return items.filter((item) => item.start < end && item.end > start);
}

/** Hourly buckets need `hourly`, the same slices with that part. */
export function summariseLatency(
  slices: readonly Slice<"latency">[],
  hourly: readonly Slice<"latencyByHour">[] | undefined,
  filter: PlayerFilter,
  buckets: Bucket[],
): { summary: LatencySummary; distribution: Distribution } {
  const builder = new DistributionBuilder();
  const whole = new DistributionBuilder();
  const trend = buckets.map((bucket) => {
    if (hourly)
      eachReadingInHour(touching(hourly, bucket), filter, bucket, (reading, count) =>
        builder.add(reading, count),
      );
    else addSlices(builder, touching(slices, bucket), filter);
    const distribution = builder.take();
    if (!hourly)
      distribution.values.forEach((value, index) => void whole.add(value, distribution.counts[index]!));
    return { ...bucket, ...percentilesOf(distribution) };
  });
  // Each day's readings are already merged, which leaves a fraction of the rows to add up.
  addSlices(whole, hourly ? slices : slices.filter((slice) => bucketIndex(buckets, slice.start) < 0), filter);
  const distribution = whole.take();
  const reason = distribution.total === 0 ? "no message has a usable latency" : null;
  return { summary: { ...percentilesOf(distribution), reason, trend }, distribution };
}

export function latencyByChapter(
  slices: readonly Slice<"latency">[],
  filter: PlayerFilter,
): LatencyReport["byChapter"] {
  const builder = new DistributionBuilder();
  return (filter.chapter === undefined ? [...CHAPTERS, UNKNOWN_CHAPTER] : [filter.chapter])
    .map((chapter) => ({
      chapter,
      ...percentilesOf(addSlices(builder, slices, { ...filter, chapter }).take()),
    }))
    .filter(({ count }) => count > 0);
}

export function countLatencyExclusions(
  slices: readonly Slice<"latencyExclusions">[],
  filter: PlayerFilter,
): Record<Exclusion, number> {
  const counts = recordOf(EXCLUSIONS, () => 0);
  eachRun(slices, "latencyExclusions", filter, ({ key, columns, from, to }) => {
    for (let row = from; row < to; row++) counts[EXCLUSIONS[key[row]!]!] += columns.count[row]!;
  });
  return counts;
}
