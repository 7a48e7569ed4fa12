import type { Packed } from "@/lib/summaries/packed";
import { activity } from "@/lib/summaries/parts/activity";
import { blandAltmans, densities, differences } from "@/lib/summaries/parts/grids";
import { hours } from "@/lib/summaries/parts/hours";
import { latency, latencyByHour, latencyExclusions } from "@/lib/summaries/parts/latency";
import { latestScores } from "@/lib/summaries/parts/latest-scores";
import { moments } from "@/lib/summaries/parts/moments";
import { players } from "@/lib/summaries/parts/players";
import { slowest } from "@/lib/summaries/parts/slowest";
import { chapterOf, cohortOf, experienceIn, metricOf, type Segment } from "@/lib/summaries/segment";
import type { Span } from "@/lib/time/period";

/** Raise this with any change to a part or to how slices are packed, and the next sync rebuilds them all. */
export const SLICE_FORMAT = 4;

export const PARTS = {
  moments,
  hours,
  ...densities,
  ...blandAltmans,
  differences,
  players,
  activity,
  latestScores,
  latency,
  latencyByHour,
  latencyExclusions,
  slowest,
} as const;

export type PartName = keyof typeof PARTS;
export const PART_NAMES = Object.keys(PARTS) as PartName[];
export type PackedPart<Name extends PartName> = Packed<(typeof PARTS)[Name]["columns"][number]>;

export type SliceHeader = Span & {
  cohorts: string[];
  messages: number;
  /** One more than the highest player key in the slice. */
  playerSlots: number;
  /** Its first and last message. */
  oldestAt: number;
  newestAt: number;
};

/** The summary of one stretch of the log: a day, or for recent time an hour or less. Slices never overlap. */
export type Slice<Name extends PartName = PartName> = SliceHeader & {
  parts: { [Loaded in Name]: PackedPart<Loaded> };
};

export type SegmentFilter = Partial<Segment>;

/** The rows `from` (included) `to` (not) of one part, which all belong to one segment. */
export type Run<Name extends PartName> = Segment &
  Pick<PackedPart<Name>, "key" | "columns"> & { from: number; to: number; slice: SliceHeader };

export function matches(segment: Segment, { chapter, cohort, experience, metric }: SegmentFilter): boolean {
  return (
    (metric === undefined || segment.metric === metric) &&
    (chapter === undefined || segment.chapter === chapter) &&
    (cohort === undefined || segment.cohort === cohort) &&
    (experience === undefined || segment.experience === experience)
  );
}

/** Visits the runs of a part that match the filter, slice by slice. Filter only by what the part is split by. */
export function eachRun<Name extends PartName>(
  slices: readonly Slice<Name>[],
  name: Name,
  filter: SegmentFilter,
  visit: (run: Run<Name>) => void,
): void {
  for (const slice of slices) {
    const { segments, starts, key, columns } = slice.parts[name];
    for (let index = 0; index < segments.length; index++) {
      const code = segments[index]!;
      const metric = metricOf(code);
      if (filter.metric !== undefined && metric !== filter.metric) continue;
      const chapter = chapterOf(code);
      const cohort = cohortOf(code, slice.cohorts);
      const experience = experienceIn(code);
      const run = {
        chapter,
        cohort,
        experience,
        metric,
        key,
        columns,
        from: starts[index]!,
        to: starts[index + 1]!,
        slice,
      };
      if (matches(run, filter)) visit(run);
    }
  }
}

/** The length of an array indexed by player key. */
export function playerSlotsOf(slices: readonly SliceHeader[]): number {
  return slices.reduce((most, slice) => Math.max(most, slice.playerSlots), 0);
}
