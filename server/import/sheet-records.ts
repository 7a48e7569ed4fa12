import { pipeline } from "node:stream";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseText } from "csv-parse/sync";
import { UserError } from "@/lib/errors";
import { type Header, isHeader, type RawRecord } from "@/lib/transfer/header";
import { MAX_ROW_LENGTH, MAX_ROW_MIB, MAX_TITLE_LINES } from "@/lib/transfer/limits";

const DELIMITERS = [",", ";", "\t", "|"];
const LINE_END = /\r\n|\r|\n/g;
const LINE = /[^\r\n]*(?:\r\n|\r|\n|$)/g;

const DIALECT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  trim: true,
  // psql's text format leaves the quotes of a JSON cell bare.
  relax_quotes: true,
  relax_column_count: true,
  max_record_size: MAX_ROW_LENGTH,
};

/** `bodyAt` is where the text under the header starts. */
type SheetStart = { delimiter: string; header: Header; bodyAt: number };

/** The header is the first line that names `user_id`, and its delimiter is the one that parts it so. */
export function findHeader(head: string): SheetStart {
  let bodyAt = 0;
  for (const [index, text] of (head.match(LINE) ?? []).slice(0, MAX_TITLE_LINES).entries()) {
    bodyAt += text.length;
    for (const delimiter of DELIMITERS) {
      const [names = []] = parseText(text, { ...DIALECT, delimiter, skip_records_with_error: true });
      if (isHeader(names)) return { delimiter, header: { line: index + 1, names }, bodyAt };
    }
  }
  throw new UserError(
    `None of the first ${MAX_TITLE_LINES} lines is a header with user_id and other columns. Export CSV or TSV with its header, or JSON that starts with [{ or {.`,
  );
}

async function* after(skipped: number, pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let left = skipped;
  for await (const text of pieces) {
    if (text.length > left) yield text.slice(left);
    left = Math.max(0, left - text.length);
  }
}

function explain(error: CsvError, line: number): UserError {
  const cause =
    error.code === "CSV_MAX_RECORD_SIZE"
      ? `is longer than ${MAX_ROW_MIB} MiB, or has a quote that never closes`
      : "has a quote that does not close at the end of its cell. The file may have been cut short";
  return new UserError(`The row at line ${line}, column ${Number(error.index) + 1}, ${cause}.`);
}

/** The rows under the header, blank ones included. */
export async function* sheetRecords(
  pieces: AsyncIterable<string>,
  { delimiter, header, bodyAt }: SheetStart,
): AsyncGenerator<RawRecord> {
  // Counted as rows are parsed, since an error drops those that wait in the stream.
  let nextLine = header.line + 1;
  function numbered(cells: string[]): RawRecord {
    const line = nextLine++;
    for (const cell of cells) nextLine += cell.match(LINE_END)?.length ?? 0;
    return { line, position: line, header, cells };
  }
  const parser = parse({ ...DIALECT, delimiter, on_record: numbered as never });
  try {
    yield* pipeline(after(bodyAt, pieces), parser, () => {});
  } catch (error) {
    throw error instanceof CsvError ? explain(error, nextLine) : error;
  }
}
