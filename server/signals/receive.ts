import { rowsAsTable } from "@/db/import/staging";
import { countBatch } from "@/db/signals/intake";
import { addSignals, admitSignals } from "@/db/signals/store";
import { UserError } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import { MAX_BATCH_MIB, MAX_BATCH_ROWS, MAX_BATCHES_A_MINUTE, MAX_ROWS_A_MINUTE } from "@/lib/signals/signal";
import { describeProblem } from "@/lib/transfer/describe";
import type { Row } from "@/lib/transfer/rows";
import type { Context } from "@/server/context";
import { readFile } from "@/server/import/read-file";
import { withSpooledFile } from "@/server/import/source-file";

export type BatchReceipt = { rows: number; added: number; unchanged: number };

function tooLarge(): UserError {
  return new UserError(
    `Nothing was stored: a batch holds at most ${formatCount(MAX_BATCH_ROWS)} rows and ${MAX_BATCH_MIB} MiB. Send it in parts.`,
    413,
  );
}

async function* limited(content: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const piece of content) {
    bytes += piece.length;
    if (bytes > MAX_BATCH_MIB * 2 ** 20) throw tooLarge();
    yield piece;
  }
}

/** A batch is read as a file is. */
async function readBatch(content: AsyncIterable<Uint8Array>, timeZone: string): Promise<Row[]> {
  const rows: Row[] = [];
  const { facts, problems } = await withSpooledFile("The batch", limited(content), (file) =>
    readFile({ table: "signals", file, timeZone, conventions: {} }, async (read) => {
      if (rows.length + read.length > MAX_BATCH_ROWS) throw tooLarge();
      rows.push(...read);
    }),
  );
  if (problems.length === 0) return rows;
  const causes = problems.map((problem) => describeProblem(problem, facts.unit));
  throw new UserError(["Nothing was stored.", ...causes].join(" "));
}

/** Stores a batch whole or not at all. One that is sent again adds nothing. */
export async function receiveSignals(
  context: Context,
  content: AsyncIterable<Uint8Array>,
): Promise<BatchReceipt> {
  const rows = await readBatch(content, context.settings.timeZone);
  const given = rowsAsTable("signals", rows);
  return context.db.write("receive signals", async (tx) => {
    await admitSignals(tx, given);
    const minute = await countBatch(tx, rows.length, context.now());
    if (minute.batches > MAX_BATCHES_A_MINUTE || minute.rows > MAX_ROWS_A_MINUTE)
      throw new UserError(
        `Nothing was stored: the limit is ${MAX_BATCHES_A_MINUTE} batches and ${formatCount(MAX_ROWS_A_MINUTE)} rows a minute. Send the batch again in a minute.`,
        429,
      );
    const added = await addSignals(tx, given);
    return { rows: rows.length, added, unchanged: rows.length - added };
  });
}
