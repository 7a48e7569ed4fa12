import type { BucketAgreement, TrendPoint } from "@/lib/agreement/report";
import { METRICS, type Metric } from "@/lib/game";
import { recordOf } from "@/lib/records";
import { sumRows } from "@/lib/summaries/packed";
import type { PlayerFilter } from "@/lib/summaries/player-totals";
import { EXCLUSIONS, type Exclusion, SCALE } from "@/lib/summaries/reading";
import { eachRun, type Slice } from "@/lib/summaries/slice";
import { bucketIndex } from "@/lib/time/bucket-index";
import type { Bucket } from "@/lib/time/period";
import { MINUTE_MS } from "@/lib/time/units";

type Sums = { messages: number; pairs: number; difference: number; absolute: number; squared: number };

function noSums(): Sums {
  return { messages: 0, pairs: 0, difference: 0, absolute: 0, squared: 0 };
}

function toAgreement({ pairs, difference, absolute, squared }: Sums): BucketAgreement {
  if (pairs === 0) return { pairs, bias: null, mae: null, rmse: null };
  return {
    pairs,
    bias: difference / pairs / SCALE,
    mae: absolute / pairs / SCALE,
    rmse: Math.sqrt(squared / pairs) / SCALE,
  };
}

export function agreementTrend(
  slices: readonly Slice<"hours">[],
  filter: PlayerFilter,
  buckets: Bucket[],
  metric: Metric,
): TrendPoint[] {
  const sums = buckets.map(() => recordOf(METRICS, noSums));
  eachRun(slices, "hours", filter, ({ slice, key, columns, from, to, metric: runMetric }) => {
    for (let row = from, bucket = -1; row < to; row++) {
      const at = slice.start + key[row]! * MINUTE_MS;
      if (bucket < 0 || at >= buckets[bucket]!.end) bucket = bucketIndex(buckets, at);
      if (bucket < 0) continue;
      const sum = sums[bucket]![runMetric];
      sum.messages += columns.messages[row]!;
      sum.pairs += columns.pairs[row]!;
      sum.difference += columns.difference[row]!;
      sum.absolute += columns.absolute[row]!;
      sum.squared += columns.squared[row]!;
    }
  });
  return buckets.map((bucket, index) => {
    const metrics = recordOf(METRICS, (name) => toAgreement(sums[index]![name]));
    return { ...bucket, ...metrics[metric], messages: sums[index]![metric].messages, metrics };
  });
}

export function countExclusions(
  slices: readonly Slice<"hours">[],
  filter: PlayerFilter,
): Record<Metric, Record<Exclusion, number>> {
  const counts = recordOf(METRICS, () => recordOf(EXCLUSIONS, () => 0));
  eachRun(slices, "hours", filter, ({ metric, columns, from, to }) => {
    // Equal columns are one array, so this skips a slice with nothing excluded.
    if (columns.pairs === columns.messages) return;
    for (const cause of EXCLUSIONS) counts[metric][cause] += sumRows(columns[cause], from, to);
  });
  return counts;
}
