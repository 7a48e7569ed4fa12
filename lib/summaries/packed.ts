export type Column = Uint8Array | Uint16Array | Uint32Array | Float64Array;

/** A table stored by column. Its rows are grouped into runs, one for each segment, and sorted by key within a run. */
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

export function byteSize({ key, columns }: Packed): number {
  return Object.values(columns).reduce((sum, column) => sum + column.byteLength, key.byteLength);
}

export function sumRows(column: Column, from: number, to: number): number {
  let sum = 0;
  for (let row = from; row < to; row++) sum += column[row]!;
  return sum;
}
