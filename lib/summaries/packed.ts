import { sum } from "d3-array";
import { recordOf } from "@/lib/records";

export type Column = Uint8Array | Uint16Array | Uint32Array | Float64Array;

/**
 * A table stored by column. Its rows are grouped into runs, one for each segment, and sorted by key within a run.
 * Columns with the same values are one array.
 */
export type Packed<Name extends string = string> = {
  segments: Column;
  /** Where each segment's run begins, and at the end the number of rows. */
  starts: Column;
  key: Column;
  columns: Record<Name, Column>;
};

/** The narrowest array that holds these whole numbers exactly. */
export function narrowest(values: ArrayLike<number>): Column {
  let [least, most] = [0, 0];
  for (let index = 0; index < values.length; index++) {
    least = Math.min(least, values[index]!);
    most = Math.max(most, values[index]!);
  }
  if (least < 0 || most >= 2 ** 32) return new Float64Array(values);
  if (most >= 2 ** 16) return new Uint32Array(values);
  return most >= 2 ** 8 ? new Uint16Array(values) : new Uint8Array(values);
}

function areEqual(a: Column, b: Column): boolean {
  if (a === b) return true;
  let row = 0;
  while (row < a.length && a[row] === b[row]) row++;
  return row === a.length;
}

/** Where no score is missing, for one, every count of pairs equals the count of messages. */
export function shareEqualColumns<Name extends string>(columns: Record<Name, Column>): Record<Name, Column> {
  const all = Object.values<Column>(columns);
  return recordOf(
    Object.keys(columns) as Name[],
    (name) => all.find((other) => areEqual(other, columns[name]))!,
  );
}

export function byteSize({ key, columns }: Packed): number {
  return sum(new Set([key, ...Object.values(columns)]), (column) => column.byteLength);
}

export function sumRows(column: Column, from: number, to: number): number {
  let total = 0;
  for (let row = from; row < to; row++) total += column[row]!;
  return total;
}
