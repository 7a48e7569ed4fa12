import { METRICS } from "@/lib/game";
import type { Packed } from "@/lib/summaries/packed";
import type { Part } from "@/lib/summaries/part";
import { segmentCode } from "@/lib/summaries/segment";
import { eachRun, PARTS, playerSlotsOf, type Slice, type SliceHeader } from "@/lib/summaries/slice";
import { Tally } from "@/lib/summaries/tally";

/** The parts that mean the same however long their slice is, as they say nothing about when. */
export const MERGEABLE = ["moments", "density", "blandAltman", "differences", "players", "latency"] as const;
export type Mergeable = (typeof MERGEABLE)[number];

/** Of one or more slices that follow one another. */
export function mergeHeaders(slices: readonly SliceHeader[]): SliceHeader {
  const [first, last] = [slices[0]!, slices.at(-1)!];
  return {
    start: first.start,
    end: last.end,
    oldestAt: first.oldestAt,
    newestAt: last.newestAt,
    cohorts: [...new Set(slices.flatMap((slice) => slice.cohorts))],
    messages: slices.reduce((sum, slice) => sum + slice.messages, 0),
    playerSlots: playerSlotsOf(slices),
  };
}

/** Merges one part, a slice at a time, so that the caller can let other work in between. */
export function partMerger(
  name: Mergeable,
  cohorts: string[],
): { add: (slice: Slice<Mergeable>) => void; finish: () => Packed } {
  const { columns: names, peaks = [] } = PARTS[name] as Part<string>;
  const tally = new Tally(names);
  const add = (slice: Slice<Mergeable>): void =>
    eachRun([slice], name, {}, ({ cohort, chapter, experience, metric, key, columns, from, to }) => {
      const segment = segmentCode(cohorts.indexOf(cohort), chapter, experience) + METRICS.indexOf(metric);
      const rows = Array.from(key.subarray(from, to), (value) => tally.row(segment, value));
      names.forEach((column, offset) => {
        const [values, isPeak] = [(columns as Packed["columns"])[column]!, peaks.includes(column)];
        for (let row = from; row < to; row++) {
          if (isPeak) tally.raise(rows[row - from]! + offset, values[row]!);
          else tally.add(rows[row - from]! + offset, values[row]!);
        }
      });
    });
  return { add, finish: (): Packed => tally.pack() };
}
