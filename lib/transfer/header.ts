import { UserError } from "@/lib/errors";
import type { FilePosition } from "@/lib/transfer/summary";
import { COLUMNS, IMPORTABLES, type Importable } from "@/lib/transfer/tables";

/** `record` is the first of a JSON file to have these names. */
export type Header = { line: number; record?: number; names: string[] };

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
  const keys = names.map(keyOf);
  return names.length > 1 && (keys.includes("userid") || (keys.includes("name") && keys.includes("value")));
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

function missingFrom(table: Importable, keys: string[]): string[] {
  return COLUMNS[table]
    .filter(({ name, required }) => required && !keys.includes(keyOf(name)))
    .map(({ name }) => name);
}

export function layoutOf(table: Importable, { line, record = 1, names }: Header): SheetLayout {
  const place = record > 1 ? `Line ${line}, record ${record},` : `Line ${line}`;
  const keys = names.map(keyOf);
  const missing = missingFrom(table, keys);
  if (missing.length > 0) {
    const other = IMPORTABLES.find((candidate) => missingFrom(candidate, keys).length === 0);
    const hint = other ? ` The columns are those of ${other}: import it as that.` : "";
    throw new UserError(`${place} has no column ${missing.join(" or ")}, which ${table} needs.${hint}`);
  }
  const places = COLUMNS[table].map(({ name }) => {
    const first = keys.indexOf(keyOf(name));
    if (first === keys.lastIndexOf(keyOf(name))) return first;
    throw new UserError(`${place} has column ${name} twice. Remove or rename one.`);
  });
  return { places, extra: names.filter((name, index) => name.trim() && !places.includes(index)) };
}
