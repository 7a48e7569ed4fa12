import { METRICS } from "@/lib/game";
import type { Steps } from "@/lib/steps";
import { narrowest, type Packed, shareEqualColumns } from "@/lib/summaries/packed";
import type { MergeRule, Part } from "@/lib/summaries/part";
import { gridsOf } from "@/lib/summaries/parts/grids";
import { codeAmong } from "@/lib/summaries/segment";
import { eachRun, PARTS, playerSlotsOf, type Slice, type SliceHeader } from "@/lib/summaries/slice";

/** The parts that mean the same however long their slice is, as they say nothing about when. */
export const MERGEABLE = [
  "moments",
  ...METRICS.flatMap(gridsOf),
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

/** The merged table's rows, and for each run the first of those of its segment. */
type Plan = { segments: number[]; starts: number[]; keys: number[]; runs: (Rows & { start: number })[] };

function* planMerge(bySegment: Rows[][]): Steps<Plan> {
  const plan: Plan = { segments: [], starts: [0], keys: [], runs: [] };
  for (const [segment, runs] of bySegment.entries()) {
    if (!runs) continue;
    const keys = new Set<number>();
    for (const run of runs) {
      for (let row = run.from; row < run.to; row++) keys.add(run.key[row]!);
      plan.runs.push({ ...run, start: plan.keys.length });
      yield;
    }
    for (const key of new Float64Array(keys).sort()) plan.keys.push(key);
    plan.segments.push(segment);
    plan.starts.push(plan.keys.length);
  }
  return plan;
}

/** Both the run's keys and the merged ones rise, so one walk pairs them. */
function mergeInto(
  merged: number[],
  keys: number[],
  run: Plan["runs"][number],
  name: string,
  rule?: MergeRule,
): void {
  const { key, from, to } = run;
  const values = run.columns[name]!;
  for (let row = from, target = run.start; row < to; row++) {
    while (keys[target]! < key[row]!) target++;
    if (rule === "peak") merged[target] = Math.max(merged[target]!, values[row]!);
    else if (rule === "latest") merged[target] = values[row]! || merged[target]!;
    else merged[target]! += values[row]!;
  }
}

/** Merges one part of slices in time order. It works in plain arrays, whose memory goes back to the system. */
export function* mergePart(
  slices: readonly Slice<Mergeable>[],
  name: Mergeable,
  cohorts: string[],
): Steps<Packed> {
  const { columns: names, rules = {} } = PARTS[name] as Part<string>;
  const { segments, starts, keys, runs } = yield* planMerge(runsBySegment(slices, name, cohorts));
  const merged: Packed["columns"] = {};
  const values = new Array<number>(keys.length);
  for (const column of names) {
    values.fill(0);
    for (const run of runs) yield mergeInto(values, keys, run, column, rules[column]);
    merged[column] = narrowest(values);
  }
  return {
    segments: narrowest(segments),
    starts: narrowest(starts),
    key: narrowest(keys),
    columns: shareEqualColumns(merged),
  };
}
