import { type Sample, sampleOf } from "@/lib/agreement/estimate-figure";
import type { Metric } from "@/lib/game";
import { MIN_PLAYERS } from "@/lib/stats/estimate";
import { type Moments, noMoments, sumMoments } from "@/lib/stats/moments";
import { PLAYER_GROUPS } from "@/lib/summaries/part";
import type { PlayerFilter } from "@/lib/summaries/player-totals";
import type { Segment } from "@/lib/summaries/segment";
import { eachRun, matches, type SegmentFilter, type Slice } from "@/lib/summaries/slice";

export type Cell = Segment & { groups: Moments[] };

/** A range's moments by segment, metric and group of players, from which every agreement figure follows. */
export type Cube = { cells: Cell[]; filter: PlayerFilter; slices: readonly Slice<"players">[] };

export type MetricFilter = SegmentFilter & { metric: Metric };

function emptyGroups(): Moments[] {
  return Array.from({ length: PLAYER_GROUPS }, noMoments);
}

export function mergeCells(slices: readonly Slice<"moments">[], filter: SegmentFilter): Cell[] {
  const cells = new Map<string, Cell>();
  eachRun(slices, "moments", filter, ({ chapter, cohort, experience, metric, key, columns, from, to }) => {
    const name = `${chapter} ${experience} ${metric} ${cohort}`;
    let cell = cells.get(name);
    if (!cell) {
      cell = { chapter, cohort, experience, metric, groups: emptyGroups() };
      cells.set(name, cell);
    }
    // Spelt out, because this loop can run over half a million rows for a page.
    for (let row = from; row < to; row++) {
      const sums = cell.groups[key[row]!]!;
      sums.pairs += columns.pairs[row]!;
      sums.deterministic += columns.deterministic[row]!;
      sums.bayesian += columns.bayesian[row]!;
      sums.deterministicSquared += columns.deterministicSquared[row]!;
      sums.bayesianSquared += columns.bayesianSquared[row]!;
      sums.product += columns.product[row]!;
      sums.absolute += columns.absolute[row]!;
      sums.within5 += columns.within5[row]!;
      sums.within10 += columns.within10[row]!;
    }
  });
  return [...cells.values()];
}

export function buildCube(slices: readonly Slice<"moments" | "players">[], filter: SegmentFilter): Cube {
  return { cells: mergeCells(slices, filter), filter, slices };
}

export function sumByGroup(cells: readonly Cell[]): Moments[] {
  return Array.from({ length: PLAYER_GROUPS }, (_, group) =>
    sumMoments(cells.map((cell) => cell.groups[group]!)),
  );
}

/** The players with a pair here, counted only as far as the minimum for an interval. */
export function countFewPlayers(cube: Cube, filter: MetricFilter): number {
  const seen = new Set<number>();
  eachRun(
    cube.slices,
    "players",
    { ...cube.filter, ...filter, metric: undefined },
    ({ key, columns, from, to }) => {
      const pairs = columns[`${filter.metric}Pairs`];
      for (let row = from; row < to && seen.size < MIN_PLAYERS; row++)
        if (pairs[row]! > 0) seen.add(key[row]!);
    },
  );
  return seen.size;
}

export function sampleIn(cube: Cube, filter: MetricFilter): Sample {
  const cells = cube.cells.filter((cell) => matches(cell, filter));
  return sampleOf(sumByGroup(cells), () => (cells.length === 0 ? 0 : countFewPlayers(cube, filter)));
}
