import { UserError } from "@/lib/errors";
import type { FilePosition } from "@/lib/transfer/summary";
import { COLUMNS, TABLES, type Table } from "@/lib/transfer/tables";

export type Header = { line: number; names: string[] };

/** A row as the file spells it. Records with the same columns share one `header` object. */
export type RawRecord = FilePosition & { header: Header; cells: (string | null)[] };

/** `User ID`, `userId` and `user_id` are one name. */
function keyOf(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export function isHeader(names: string[]): boolean {
  return names.length > 1 && names.map(keyOf).includes("userid");
}

/** The rule under psql's header, and the count under its rows. */
const PSQL_TRIMMING = /^(-[-+]+|\(\d+ rows?\))$/;

export function holdsNoRow(cells: RawRecord["cells"]): boolean {
  return cells.length === 1 ? !cells[0] || PSQL_TRIMMING.test(cells[0]) : cells.every((cell) => !cell);
}

export type SheetLayout = {
  /** For each of the table's columns, its place in the file's rows, or -1. */
  places: number[];
  extra: string[];
};

function missingFrom(table: Table, keys: string[]): string[] {
  return COLUMNS[table]
    .filter(({ name, required }) => required && !keys.includes(keyOf(name)))
    .map(({ name }) => name);
}

export function layoutOf(table: Table, { line, names }: Header): SheetLayout {
  const keys = names.map(keyOf);
  const missing = missingFrom(table, keys);
  if (missing.length > 0) {
    const other = TABLES.find((candidate) => missingFrom(candidate, keys).length === 0);
    const hint = other ? ` The columns are those of ${other}: import it as that.` : "";
    throw new UserError(`Line ${line} has no column ${missing.join(" or ")}, which ${table} needs.${hint}`);
  }
  const places = COLUMNS[table].map(({ name }) => {
    const place = keys.indexOf(keyOf(name));
    if (place === keys.lastIndexOf(keyOf(name))) return place;
    throw new UserError(`Line ${line} has column ${name} twice. Remove or rename one.`);
  });
  return { places, extra: names.filter((name, place) => name.trim() && !places.includes(place)) };
}
