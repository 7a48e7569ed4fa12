import type { PlayerTotals } from "@/lib/summaries/player-totals";
import { SCALE } from "@/lib/summaries/reading";

/** A few messages can be far apart by chance. */
export const MIN_RANKED_PAIRS = 10;

export type RankedPlayer = { key: number; pairs: number; mae: number };

function insertRanked(top: RankedPlayer[], ranked: RankedPlayer): void {
  top.splice(top.findLastIndex(({ mae }) => mae >= ranked.mae) + 1, 0, ranked);
}

export function mostDivergent({ pairs, absolute }: PlayerTotals, limit: number): RankedPlayer[] {
  const top: RankedPlayer[] = [];
  for (let key = 0; key < pairs.length; key++) {
    if (pairs[key]! < MIN_RANKED_PAIRS) continue;
    const mae = absolute[key]! / pairs[key]! / SCALE;
    if (top.length === limit && mae <= top[limit - 1]!.mae) continue;
    insertRanked(top, { key, pairs: pairs[key]!, mae });
    if (top.length > limit) top.pop();
  }
  return top;
}
