import { pipeline } from "node:stream";
import { CsvError, type Info, type Options, parse } from "csv-parse";
import { parse as parseText } from "csv-parse/sync";
import { UserError } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import { type Header, holdsNoRow, isHeader, type RawRecord } from "@/lib/transfer/header";
import {
  MAX_BLANK_LINES,
  MAX_CELLS,
  MAX_ROW_LENGTH,
  MAX_ROW_MIB,
  MAX_TITLE_LINES,
} from "@/lib/transfer/limits";

const DELIMITERS = [",", ";", "\t", "|"];
export const LINE_END = /\r\n|\r|\n/g;
const LINE = /[^\r\n]*(?:\r\n|\r|\n|$)/g;
const TOO_WIDE = ` has more than ${formatCount(MAX_CELLS)} cells`;

const DIALECT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  trim: true,
  // psql's text format leaves the quotes of a JSON cell bare.
  relax_quotes: true,
  relax_column_count: true,
  // Later delimiters stay in one last cell, so that a row of them cannot fill the memory with empty cells.
  ignore_last_delimiters: MAX_CELLS + 1,
};

/** `bodyAt` is where the text under the header starts. */
type SheetStart = { delimiter: string; header: Header; bodyAt: number };

/** The header is the first line that names `user_id`, or `name` and `value`, and its delimiter is the one that parts it so. */
export function findHeader(head: string): SheetStart {
  let bodyAt = 0;
  for (const [index, text] of (head.match(LINE) ?? []).slice(0, MAX_TITLE_LINES).entries()) {
    bodyAt += text.length;
    if (bodyAt > MAX_ROW_LENGTH)
      throw new UserError(
        `The first ${MAX_ROW_MIB} MiB of the file hold no header with user_id and other columns.`,
      );
    for (const delimiter of DELIMITERS) {
      const [names = []] = parseText(text, { ...DIALECT, delimiter, skip_records_with_error: true });
      if (isHeader(names)) return { delimiter, header: { line: index + 1, names }, bodyAt };
    }
  }
  throw new UserError(
    `None of the first ${MAX_TITLE_LINES} lines is a header with user_id and other columns, or for signals with name, value and at. Export CSV or TSV with its header, or JSON that starts with [{ or {.`,
  );
}

/** The rows under the header, blank ones included. */
export async function* sheetRecords(
  pieces: AsyncIterable<string>,
  { delimiter, header, bodyAt }: SheetStart,
): AsyncGenerator<RawRecord> {
  // Counted as rows are parsed, since an error drops those that wait in the stream.
  const at = { line: header.line + 1, rowStart: 0, blanks: 0 };
  const refusal = (cause: string): UserError => new UserError(`The row at line ${at.line}${cause}.`);

  // The parser's own limit counts only what cells hold, and not the delimiters and padding around them.
  function checkLength(upTo: number): void {
    if (upTo - at.rowStart > MAX_ROW_LENGTH)
      throw refusal(` is longer than ${MAX_ROW_MIB} MiB, or has a quote that never closes`);
  }

  function numbered(cells: string[], { bytes }: Info): RawRecord {
    checkLength(bytes);
    if (cells.length > MAX_CELLS) throw refusal(TOO_WIDE);
    if (holdsNoRow(cells) && ++at.blanks > MAX_BLANK_LINES)
      throw refusal(` is blank, as are ${formatCount(MAX_BLANK_LINES)} before it. Remove them`);
    at.rowStart = bytes;
    const line = at.line++;
    for (const cell of cells) at.line += cell.match(LINE_END)?.length ?? 0;
    return { line, position: line, header, cells };
  }
  const parser = parse({ ...DIALECT, delimiter, on_record: numbered as never });

  async function* body(): AsyncGenerator<Buffer> {
    let [skip, written] = [bodyAt, 0];
    for await (const text of pieces) {
      const bytes = Buffer.from(text.slice(skip));
      skip = Math.max(0, skip - text.length);
      checkLength(written - parser.writableLength);
      written += bytes.length;
      yield bytes;
    }
  }

  try {
    yield* pipeline(body(), parser, () => {});
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (Number(error.index) >= MAX_CELLS) throw refusal(TOO_WIDE);
    throw refusal(
      `, column ${Number(error.index) + 1}, has a quote that does not close at the end of its cell. The file may have been cut short`,
    );
  }
}
