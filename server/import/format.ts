import { UserError } from "@/lib/errors";
import type { Header, RawRecord } from "@/lib/transfer/header";
import { MAX_ROW_LENGTH, MAX_TITLE_LINES } from "@/lib/transfer/limits";
import { jsonRecords } from "@/server/import/json-records";
import { findHeader, LINE_END, sheetRecords } from "@/server/import/sheet-records";
import { type Meter, type SourceFile, textOf } from "@/server/import/source-file";

export type Format = {
  /** Absent for JSON. */
  delimiter?: string;
  /** A sheet's header, which it has even with no rows. */
  header?: Header;
  records: (meter?: Meter) => AsyncGenerator<RawRecord>;
};

/** The lines that may hold the header, as far as they fit in the length of one row. */
async function headOf(file: SourceFile): Promise<string> {
  let [head, lines] = ["", 0];
  for await (const text of textOf(file)) {
    head += text;
    lines += text.match(LINE_END)?.length ?? 0;
    // One more than needed, since a piece can end between CR and LF.
    if (lines > MAX_TITLE_LINES + 1 || head.length > MAX_ROW_LENGTH) break;
  }
  return head;
}

/** Goes by the content: a file's name often says otherwise. */
export async function formatOf(file: SourceFile): Promise<Format> {
  const head = await headOf(file);
  if (!head.trim()) throw new UserError(`${file.name} is empty. Export it again.`);
  const opening = /^\s*(?:(\[)\s*(?:[{\]]|$)|\{\s*["}])/.exec(head);
  if (opening)
    return { records: (meter) => jsonRecords(textOf(file, meter), opening[1] ? "array" : "lines") };
  const start = findHeader(head);
  return { ...start, records: (meter) => sheetRecords(textOf(file, meter), start) };
}
