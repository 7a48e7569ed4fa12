import { MOMENT_NAMES, type MomentName, type Moments } from "@/lib/stats/moments";
import type { Column } from "@/lib/summaries/packed";
import { PLAYER_GROUPS } from "@/lib/summaries/part";

/** Every moment's sum for each group of players in turn, in the order of `MOMENT_NAMES`. A page adds up thousands. */
export type GroupedMoments = Float64Array;

export function noGroupedMoments(): GroupedMoments {
  return new Float64Array(MOMENT_NAMES.length * PLAYER_GROUPS);
}

type Rows = { key: Column; columns: Record<MomentName, Column>; from: number; to: number };

/** Adds rows whose keys are groups. */
export function addRows(sums: GroupedMoments, { key, columns, from, to }: Rows): void {
  for (let moment = 0; moment < MOMENT_NAMES.length; moment++) {
    const column = columns[MOMENT_NAMES[moment]!];
    for (let row = from; row < to; row++) sums[moment * PLAYER_GROUPS + key[row]!]! += column[row]!;
  }
}

export function addGrouped(all: readonly GroupedMoments[]): GroupedMoments {
  const total = noGroupedMoments();
  for (const sums of all) for (let at = 0; at < total.length; at++) total[at]! += sums[at]!;
  return total;
}

export function toGroups(sums: GroupedMoments): Moments[] {
  return Array.from({ length: PLAYER_GROUPS }, (_, group) => ({
    pairs: sums[group]!,
    deterministic: sums[PLAYER_GROUPS + group]!,
    bayesian: sums[2 * PLAYER_GROUPS + group]!,
    deterministicSquared: sums[3 * PLAYER_GROUPS + group]!,
    bayesianSquared: sums[4 * PLAYER_GROUPS + group]!,
    product: sums[5 * PLAYER_GROUPS + group]!,
    absolute: sums[6 * PLAYER_GROUPS + group]!,
    within5: sums[7 * PLAYER_GROUPS + group]!,
    within10: sums[8 * PLAYER_GROUPS + group]!,
  }));
}
