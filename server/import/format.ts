import { UserError } from "@/lib/errors";
import type { Header, RawRecord } from "@/lib/transfer/header";
import { jsonRecords } from "@/server/import/json-records";
import { findHeader, sheetRecords } from "@/server/import/sheet-records";
import { type Meter, type SourceFile, textOf } from "@/server/import/source-file";

export type Format = {
  /** Absent for JSON. */
  delimiter?: string;
  /** A sheet's header, which it has even with no rows. */
  header?: Header;
  records: (meter?: Meter) => AsyncGenerator<RawRecord>;
};

const HEAD_LENGTH = 2 ** 16;

async function headOf(file: SourceFile): Promise<string> {
  let head = "";
  for await (const text of textOf(file)) {
    head += text;
    if (head.length >= HEAD_LENGTH) break;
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
