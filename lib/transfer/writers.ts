import { stringify } from "csv-stringify/browser/esm/sync";
import { CSV_OPTIONS, toCsv } from "@/lib/csv";
import { cohortForSheet } from "@/lib/transfer/cohort-names";
import { type Cells, COLUMNS, type ColumnType, type Table } from "@/lib/transfer/tables";

export const FORMATS = ["csv", "json", "jsonl"] as const;
export type FileFormat = (typeof FORMATS)[number];

export const MEDIA_TYPES: Record<FileFormat, string> = {
  csv: "text/csv; charset=utf-8",
  json: "application/json",
  jsonl: "application/jsonl",
};

/** A file is `opening`, then rows with `between` between them, then `closing`. */
type Writer = { opening: string; row: (cells: Cells) => string; between: string; closing: string };

const QUOTED_CELL = { ...CSV_OPTIONS, bom: false, eof: false, quoted: true };

/** Numbers, ids and times need neither quotes nor escapes. */
function csvCell(type: ColumnType, text: string | null): string {
  if (type === "text") return stringify([[cohortForSheet(text ?? "")]], QUOTED_CELL);
  return type === "jsonb" ? `"${text?.replaceAll('"', '""')}"` : (text ?? "");
}

/** Numbers and documents keep Postgres's digits. What JSON cannot hold as it is goes as a string. */
function jsonCell(type: ColumnType, text: string | null): string {
  if (text === null) return "null";
  // Most readers of JSON would round a longer id.
  const isNumber =
    type === "bigint"
      ? Number.isSafeInteger(Number(text))
      : (type === "numeric" || type === "integer") && text !== "NaN";
  return isNumber || (type === "jsonb" && text.startsWith("{")) ? text : JSON.stringify(text);
}

export function writerFor(table: Table, format: FileFormat): Writer {
  const columns = COLUMNS[table];
  if (format === "csv") {
    const row = (cells: Cells): string =>
      `${columns.map(({ type }, index) => csvCell(type, cells[index] ?? null)).join(",")}\n`;
    return { opening: toCsv([columns.map(({ name }) => name)]), row, between: "", closing: "" };
  }
  const record = (cells: Cells): string =>
    `{${columns.map(({ name, type }, index) => `"${name}":${jsonCell(type, cells[index] ?? null)}`).join(",")}}`;
  return format === "json"
    ? { opening: "[\n", row: record, between: ",\n", closing: "\n]\n" }
    : { opening: "", row: (cells) => `${record(cells)}\n`, between: "", closing: "" };
}
