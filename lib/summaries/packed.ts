import { greatest, sum } from "d3-array";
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

/** The pieces end to end, as wide as the widest. */
export function joinColumns(pieces: readonly Column[]): Column {
  const widest = greatest(pieces, (piece) => piece.BYTES_PER_ELEMENT) ?? new Uint8Array();
  const Joined = widest.constructor as new (length: number) => Column;
  const joined = new Joined(sum(pieces, (piece) => piece.length));
  let filled = 0;
  for (const piece of pieces) {
    joined.set(piece, filled);
    filled += piece.length;
  }
  return joined;
}

function areEqual(a: Column, b: Column): boolean {
  let row = 0;
  while (row < a.length && a[row] === b[row]) row++;
  return row === a.length;
}

/** Where no score is missing, for one, every count of pairs equals the count of messages. */
export function shareEqualColumns<Name extends string>(
  names: readonly Name[],
  columnOf: (name: Name, index: number) => Column,
): Record<Name, Column> {
  const distinct: Column[] = [];
  return recordOf(names, (name, index) => {
    const column = columnOf(name, index);
    const equal = distinct.find((other) => areEqual(other, column));
    if (!equal) distinct.push(column);
    return equal ?? column;
  });
}

export function byteSize({ key, columns }: Packed): number {
  return sum(new Set([key, ...Object.values(columns)]), (column) => column.byteLength);
}

export function sumRows(column: Column, from: number, to: number): number {
  let total = 0;
  for (let row = from; row < to; row++) total += column[row]!;
  return total;
}
