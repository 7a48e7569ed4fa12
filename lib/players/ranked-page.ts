import { type Keys, keysWhere } from "@/lib/population/player-states";

export type Direction = "asc" | "desc";

/**
 * `count` keys from `offset` on, in the order of their values. NaN comes last either way, and ties keep the
 * order given. Sorting the bare numbers to find the page's ends is several times faster than sorting the keys.
 */
export function rankedPage(
  keys: Keys,
  valueAt: (key: number) => number,
  direction: Direction,
  offset: number,
  count: number,
): number[] {
  if (offset >= keys.length) return [];
  const rankOf = (key: number): number => {
    const value = valueAt(key);
    if (Number.isNaN(value)) return Number.POSITIVE_INFINITY;
    return Math.min(Number.MAX_VALUE, direction === "asc" ? value : -value);
  };
  const ranks = new Float64Array(keys.length);
  for (let index = 0; index < keys.length; index++) ranks[index] = rankOf(keys[index]!);
  ranks.sort();

  const [first, last] = [ranks[offset]!, ranks[Math.min(offset + count, ranks.length) - 1]!];
  const between = keysWhere(keys, (key) => rankOf(key) >= first && rankOf(key) <= last);
  const skipped = offset - ranks.indexOf(first);
  return [...between].sort((a, b) => rankOf(a) - rankOf(b) || 0).slice(skipped, skipped + count);
}
