import { CHAPTERS, UNKNOWN_CHAPTER } from "@/lib/game";
import type { LatencyReport, LatencySummary, Percentiles } from "@/lib/latency/report";
import { recordOf } from "@/lib/records";
import { type Distribution, DistributionBuilder, percentile } from "@/lib/stats/distribution";
import { narrowest } from "@/lib/summaries/packed";
import { HOUR_SLOTS } from "@/lib/summaries/parts/latency";
import type { PlayerFilter } from "@/lib/summaries/player-totals";
import { EXCLUSIONS, type Exclusion, SCALE } from "@/lib/summaries/reading";
import { eachRun, type PackedPart, type Slice } from "@/lib/summaries/slice";
import type { Bucket, Span } from "@/lib/time/period";
import { MINUTE_MS } from "@/lib/time/units";

function percentilesOf(distribution: Distribution): Percentiles {
  const at = (share: number): number | null => {
    const reading = percentile(distribution, share);
    return reading === null ? null : reading / SCALE;
  };
  return { count: distribution.total, p50: at(0.5), p90: at(0.9), p99: at(0.99), max: at(1) };
}

function addRuns(
  builder: DistributionBuilder,
  slice: Slice<"latency">,
  filter: PlayerFilter,
): DistributionBuilder {
  eachRun([slice], "latency", filter, ({ key, columns: { count }, from, to }) => {
    for (let row = from; row < to; row++) builder.add(key[row]!, count[row]!);
  });
  return builder;
}

/** With no filter, a slice's segments always add up to the same, in a tenth of the rows. */
const unfiltered = new WeakMap<PackedPart<"latency">, Distribution>();

function compact({ values, counts, total }: Distribution): Distribution {
  return { values: narrowest(values), counts: narrowest(counts), total };
}

/** Empties `builder` into the distribution of these slices. */
function merge(
  builder: DistributionBuilder,
  slices: readonly Slice<"latency">[],
  filter: PlayerFilter,
): Distribution {
  if (filter.chapter !== undefined || filter.cohort !== undefined) {
    for (const slice of slices) addRuns(builder, slice, filter);
    return builder.take();
  }
  const wholes = slices.map((slice) => {
    const whole = unfiltered.get(slice.parts.latency) ?? compact(addRuns(builder, slice, {}).take());
    unfiltered.set(slice.parts.latency, whole);
    return whole;
  });
  if (wholes.length === 1) return wholes[0]!;
  for (const whole of wholes) builder.addAll(whole);
  return builder.take();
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
  const trend = buckets.map((bucket) => {
    if (!hourly) return { ...bucket, ...percentilesOf(merge(builder, touching(slices, bucket), filter)) };
    eachReadingInHour(touching(hourly, bucket), filter, bucket, (reading, count) =>
      builder.add(reading, count),
    );
    return { ...bucket, ...percentilesOf(builder.take()) };
  });
  const distribution = merge(builder, slices, filter);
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
      ...percentilesOf(merge(builder, slices, { ...filter, chapter })),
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
