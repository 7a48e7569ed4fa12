import type { Measure, Sums } from "@/lib/explore/measures";
import { DIMENSIONS, type DimensionName } from "@/lib/query/dimensions";
import { addRecords } from "@/lib/records";
import { type Estimate, MIN_PLAYERS, noEstimate, tooFewPlayers } from "@/lib/stats/estimate";
import { jackknifeInterval } from "@/lib/stats/jackknife";
import { PLAYER_GROUPS } from "@/lib/stats/moments";
import { wilsonInterval } from "@/lib/stats/wilson";

/** A dimension's value. Null stands for all the values that were too small to tell apart. */
export type KeyValue = string | number | null;

const NATURAL = new Intl.Collator("en", { numeric: true });

/** In the dimension's own order, with "Other" last. */
export function compareValues(dimension: DimensionName, a: KeyValue, b: KeyValue): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  const { values } = DIMENSIONS[dimension];
  return values
    ? values.indexOf(String(a)) - values.indexOf(String(b))
    : NATURAL.compare(String(a), String(b));
}

/** One combination of the dimensions' values, with its sums for each group of players that has any. */
export type Cell = {
  key: KeyValue[];
  players: number;
  groups: Map<number, Sums>;
  /** Given where it does not follow from the sums. */
  estimate?: Estimate;
};

function sumsLess(all: Sums, part: Sums | undefined): Sums {
  const rest = { ...all };
  for (const name in part) rest[name]! -= part[name]!;
  return rest;
}

export function totalOf({ groups }: Pick<Cell, "groups">): Sums {
  const [first = {}, ...others] = groups.values();
  return addRecords(first, others);
}

/** The measure with each of `groups` left out in turn, or undefined if that leaves it without a value. */
export function leaveOneOut(
  measure: Measure,
  cell: Pick<Cell, "groups">,
  groups: number[],
): number[] | undefined {
  const total = totalOf(cell);
  const values = groups.map((group) => measure.value(sumsLess(total, cell.groups.get(group))));
  if (!values.every((value) => typeof value === "number")) return undefined;
  return measure.total ? values.map((value) => (value * groups.length) / (groups.length - 1)) : values;
}

export const ALL_GROUPS = [...Array(PLAYER_GROUPS).keys()];

/** A cell's value with its 95% interval, which treats the player as the unit. */
export function estimateCell(measure: Measure, cell: Cell | undefined): Estimate {
  if (!cell)
    return measure.total ? { value: 0, interval: null, reason: tooFewPlayers(0) } : noEstimate("no players");
  const total = totalOf(cell);
  const value = cell.estimate?.value ?? measure.value(total);
  if (typeof value === "string") return noEstimate(value);
  if (total.wholeGame) return { value, interval: null, reason: "it was sent for the whole game" };
  if (cell.players < MIN_PLAYERS) return { value, interval: null, reason: tooFewPlayers(cell.players) };
  if (cell.estimate) return cell.estimate;
  const leftOut = leaveOneOut(measure, cell, measure.total ? ALL_GROUPS : [...cell.groups.keys()]);
  if (!leftOut) return { value, interval: null, reason: "too few players vary" };
  const [low, high] = jackknifeInterval(value, leftOut, measure.scale);
  if (!measure.cases) return { value, interval: [low, high] };

  // With few cases or none, the jackknife sees too little spread.
  const [least, most] = wilsonInterval(total.cases!, total.trials!);
  const size = measure.total ? total.trials! : 1;
  return { value, interval: [Math.min(low, least * size), Math.max(high, most * size)] };
}
