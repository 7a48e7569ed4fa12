import { createHash } from "node:crypto";
import type { Spelling } from "@/lib/transfer/cells";
import type { Convention, Conventions } from "@/lib/transfer/conventions";
import { MAX_PROBLEMS } from "@/lib/transfer/limits";
import { type Row, rowReader } from "@/lib/transfer/rows";
import type { FileFacts, Problem } from "@/lib/transfer/summary";
import type { Importable } from "@/lib/transfer/tables";
import { type Format, formatOf } from "@/server/import/format";
import type { SourceFile } from "@/server/import/source-file";

const BATCH_BYTES = 2 ** 20;

type ReadRequest = { table: Importable; file: SourceFile; conventions: Conventions; timeZone: string };
type FileReading = { facts: FileFacts; problems: Problem[]; lastPosition: number };

/** Looks through the file for a cell that reads in one way only. */
async function settle(
  convention: Convention,
  table: Importable,
  format: Format,
  spelling: Spelling,
): Promise<string | undefined> {
  const conventions: Conventions = {};
  const reader = rowReader(table, { ...spelling, conventions });
  for await (const record of format.records()) {
    reader.read(record);
    if (conventions[convention]) return conventions[convention];
  }
  // Where commas part the cells, numbers have points.
  return convention === "decimalMark" && format.delimiter === "," ? "point" : undefined;
}

/** Hands the readable rows to `take` in batches, and holds no more than one batch. */
export async function readFile(
  { table, file, conventions: given, timeZone }: ReadRequest,
  take: (batch: Row[], bytesRead: number) => Promise<void>,
): Promise<FileReading> {
  const format = await formatOf(file);
  const sheet = format.header !== undefined;
  const conventions = { ...given, decimalMark: given.decimalMark ?? (sheet ? undefined : "point") };
  const spelling = { conventions, timeZone, sheet };
  const reader = rowReader(table, spelling);
  if (format.header) reader.meet(format.header);

  const meter = { hash: createHash("sha256"), bytes: 0, textBytes: 0 };
  const problems: Problem[] = [];
  const batch: Row[] = [];
  let [skippedLines, lastPosition, bytesTaken, whole] = [(format.header?.line ?? 1) - 1, 0, 0, true];

  for await (const record of format.records(meter)) {
    let reading = reader.read(record);
    while (reading.status === "bad" && reading.doubt && reading.doubt !== "repeatedHour") {
      const choice = conventions[reading.doubt] ?? (await settle(reading.doubt, table, format, spelling));
      if (!choice) break;
      conventions[reading.doubt] = choice;
      reading = reader.read(record);
    }
    lastPosition = record.position;
    if (reading.status === "read") batch.push(reading.row);
    else if (reading.status === "skipped") skippedLines++;
    else {
      problems.push(reading.problem);
      whole = !reading.doubt && problems.length < MAX_PROBLEMS;
      if (!whole) break;
    }
    if (meter.textBytes - bytesTaken >= BATCH_BYTES) {
      bytesTaken = meter.textBytes;
      await take(batch.splice(0), meter.bytes);
    }
  }
  await take(batch, file.bytes);

  const digest = whole ? meter.hash.digest("hex") : null;
  const unit = sheet ? "line" : "record";
  return {
    facts: { ...reader.facts(), unit, digest, skippedLines, conventions, timeZone },
    problems,
    lastPosition,
  };
}
