import { type Options, stringify } from "csv-stringify/browser/esm/sync";

export type CsvValue = string | number | boolean | null | undefined;

/** The byte-order mark makes Excel read UTF-8. Text that looks like a formula is escaped; numbers are not. */
export const CSV_OPTIONS = { bom: true, escape_formulas: true, cast: { boolean: String } } satisfies Options;

export function toCsv(rows: CsvValue[][], options?: Options): string {
  return stringify(rows, { ...CSV_OPTIONS, ...options });
}

/** Marks every row, since rows get pasted far from their file's name. The first row is the header. */
export function markSimulated(rows: CsvValue[][], simulated: boolean): CsvValue[][] {
  return simulated ? rows.map((row, index) => [...row, index === 0 ? "Data" : "simulated"]) : rows;
}
