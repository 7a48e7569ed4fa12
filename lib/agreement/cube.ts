import { type PairSample, sampleOf } from "@/lib/agreement/estimate-figure";
import type { Metric } from "@/lib/game";
import { type Moments, PLAYER_GROUPS, sumMoments } from "@/lib/stats/moments";

/** One metric in one kind of message. Where cohorts are many, null stands for all but the largest. */
export type Segment = { metric: Metric; chapter: number; cohort: string | null; experience: string };

/** `players` lists the keys of some who have a pair here: enough to tell whether there are enough for an interval. */
export type Cell = Segment & { groups: Moments[]; players: number[] };

/** A view's moments by segment and by group of players, from which every agreement figure follows. */
export type Cube = Cell[];

export function matches(
  segment: Partial<Segment>,
  { chapter, cohort, experience, metric }: Partial<Segment>,
): boolean {
  return (
    (metric === undefined || segment.metric === metric) &&
    (chapter === undefined || segment.chapter === chapter) &&
    (cohort === undefined || segment.cohort === cohort) &&
    (experience === undefined || segment.experience === experience)
  );
}

export function sumByGroup(cells: readonly Cell[]): Moments[] {
  return Array.from({ length: PLAYER_GROUPS }, (_, group) =>
    sumMoments(cells.map((cell) => cell.groups[group]!)),
  );
}

export function sampleIn(cube: Cube, place: Partial<Segment> & { metric: Metric }): PairSample {
  const cells = cube.filter((cell) => matches(cell, place));
  return sampleOf(sumByGroup(cells), () => new Set(cells.flatMap((cell) => cell.players)).size);
}
