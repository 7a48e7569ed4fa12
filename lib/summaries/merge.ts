import { recordOf } from "@/lib/records";
import type { Steps } from "@/lib/steps";
import { type Column, joinColumns, narrowest, type Packed, shareEqualColumns } from "@/lib/summaries/packed";
import type { MergeRule, Part } from "@/lib/summaries/part";
import { codeAmong } from "@/lib/summaries/segment";
import { eachRun, PARTS, playerSlotsOf, type Slice, type SliceHeader } from "@/lib/summaries/slice";

/** The parts that mean the same however long their slice is, as they say nothing about when. */
export const MERGEABLE = [
  "moments",
  "density",
  "blandAltman",
  "differences",
  "players",
  "latestScores",
  "latency",
] as const;
export type Mergeable = (typeof MERGEABLE)[number];

type Rows = Pick<Packed, "key" | "columns"> & { from: number; to: number };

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

function runsBySegment(slices: readonly Slice<Mergeable>[], name: Mergeable, cohorts: string[]): Rows[][] {
  const runs: Rows[][] = [];
  eachRun(slices, name, {}, (run) => {
    const segment = codeAmong(cohorts, run);
    runs[segment] ??= [];
    runs[segment].push(run);
  });
  return runs;
}

/** The distinct keys, rising, and the position of each among them. */
function keysOf(runs: readonly Rows[]): { keys: Float64Array; positions: Map<number, number> } {
  const positions = new Map<number, number>();
  for (const { key, from, to } of runs) for (let row = from; row < to; row++) positions.set(key[row]!, 0);
  const keys = new Float64Array(positions.keys()).sort();
  for (let position = 0; position < keys.length; position++) positions.set(keys[position]!, position);
  return { keys, positions };
}

function mergeInto(merged: number[], targets: number[], values: Column, rule?: MergeRule): void {
  for (let row = 0; row < values.length; row++) {
    const target = targets[row]!;
    if (rule === "peak") merged[target] = Math.max(merged[target]!, values[row]!);
    else if (rule === "latest") merged[target] = values[row]! || merged[target]!;
    else merged[target]! += values[row]!;
  }
}

/** Merges one part of slices in time order. */
export function* mergePart(
  slices: readonly Slice<Mergeable>[],
  name: Mergeable,
  cohorts: string[],
): Steps<Packed> {
  const { columns: names, rules = {} } = PARTS[name] as Part<string>;
  const [segments, starts]: [number[], number[]] = [[], [0]];
  const pieces: Pick<Packed, "key" | "columns">[] = [];

  for (const [segment, runs] of runsBySegment(slices, name, cohorts).entries()) {
    if (!runs) continue;
    const { keys, positions } = keysOf(runs);
    // Plain arrays: the engine hands their memory back once they are dropped, which it does not for typed ones.
    const merged = recordOf(names, () => new Array<number>(keys.length).fill(0));
    for (const { key, columns, from, to } of runs) {
      yield;
      const targets = Array.from(key.subarray(from, to), (value) => positions.get(value)!);
      for (const column of names)
        mergeInto(merged[column]!, targets, columns[column]!.subarray(from, to), rules[column]);
    }
    segments.push(segment);
    starts.push(starts.at(-1)! + keys.length);
    pieces.push({ key: narrowest(keys), columns: recordOf(names, (column) => narrowest(merged[column]!)) });
  }
  return {
    segments: narrowest(segments),
    starts: narrowest(starts),
    key: joinColumns(pieces.map(({ key }) => key)),
    columns: shareEqualColumns(names, (column) => joinColumns(pieces.map(({ columns }) => columns[column]!))),
  };
}
