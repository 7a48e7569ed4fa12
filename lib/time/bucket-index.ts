import type { Span } from "@/lib/time/period";

/** The position of the bucket that holds a moment, or -1. Buckets are in order and touch. */
export function bucketIndex(buckets: readonly Span[], at: number): number {
  let [low, high] = [0, buckets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (buckets[middle]!.end <= at) low = middle + 1;
    else high = middle;
  }
  return low < buckets.length && buckets[low]!.start <= at ? low : -1;
}
