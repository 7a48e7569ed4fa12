import { quickselect } from "d3-array";
import type { Keys } from "@/lib/population/player-states";

export type Direction = "asc" | "desc";

function ranksOf(keys: Keys, valueAt: (key: number) => number, sign: number): Float64Array {
  const ranks = new Float64Array(keys.length);
  for (let index = 0; index < keys.length; index++) {
    const value = valueAt(keys[index]!);
    ranks[index] = Number.isNaN(value) ? Number.POSITIVE_INFINITY : Math.min(Number.MAX_VALUE, sign * value);
  }
  return ranks;
}

/**
 * `count` keys from `offset` on, in the order of their values. NaN comes last either way, and ties keep the
 * order given. Only what lies between the page's ends is sorted.
 */
export function rankedPage(
  keys: Keys,
  valueAt: (key: number) => number,
  direction: Direction,
  offset: number,
  count: number,
): number[] {
  if (offset >= keys.length) return [];
  const ranks = ranksOf(keys, valueAt, direction === "asc" ? 1 : -1);
  const end = Math.min(offset + count, ranks.length) - 1;
  const shuffled = ranks.slice();
  const last = quickselect(shuffled, end)[end]!;
  const first = quickselect(shuffled, offset, 0, end)[offset]!;

  const between: number[] = [];
  let skipped = offset;
  for (let index = 0; index < ranks.length; index++) {
    if (ranks[index]! < first) skipped--;
    else if (ranks[index]! <= last) between.push(index);
  }
  between.sort((a, b) => ranks[a]! - ranks[b]! || 0);
  return between.slice(skipped, skipped + count).map((index) => keys[index]!);
}
