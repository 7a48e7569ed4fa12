import { type Sample, sampleOf } from "@/lib/agreement/estimate-figure";
import type { Metric } from "@/lib/game";
import { MIN_PLAYERS } from "@/lib/stats/estimate";
import {
  addGrouped,
  addRows,
  type GroupedMoments,
  noGroupedMoments,
  toGroups,
} from "@/lib/stats/grouped-moments";
import type { Moments } from "@/lib/stats/moments";
import type { PlayerFilter } from "@/lib/summaries/player-totals";
import { codeAmong, type Segment } from "@/lib/summaries/segment";
import { eachRun, matches, type SegmentFilter, type Slice } from "@/lib/summaries/slice";

export type Cell = Segment & { sums: GroupedMoments };

/** A range's moments by segment, metric and group of players, from which every agreement figure follows. */
export type Cube = { cells: Cell[]; filter: PlayerFilter; slices: readonly Slice<"players">[] };

export type MetricFilter = SegmentFilter & { metric: Metric };

export function mergeCells(slices: readonly Slice<"moments">[], filter: SegmentFilter): Cell[] {
  const cells = new Map<number, Cell>();
  const cohorts = [...new Set(slices.flatMap((slice) => slice.cohorts))];
  eachRun(slices, "moments", filter, (run) => {
    const code = codeAmong(cohorts, run);
    const { chapter, cohort, experience, metric } = run;
    if (!cells.has(code)) cells.set(code, { chapter, cohort, experience, metric, sums: noGroupedMoments() });
    addRows(cells.get(code)!.sums, run);
  });
  return [...cells.values()];
}

export function buildCube(slices: readonly Slice<"moments" | "players">[], filter: SegmentFilter): Cube {
  return { cells: mergeCells(slices, filter), filter, slices };
}

export function sumByGroup(cells: readonly Cell[]): Moments[] {
  return toGroups(addGrouped(cells.map((cell) => cell.sums)));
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
