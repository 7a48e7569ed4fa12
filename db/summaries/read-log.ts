import { sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";
import { during, LOG_ROW, ROW_HASH } from "@/db/summaries/log-columns";
import type { LogRow } from "@/lib/summaries/log-row";
import type { Span } from "@/lib/time/period";

/** Small enough that a page never waits long for a batch to be counted. */
const BATCH_ROWS = 4_000;

/** The span's rows in time order, all from one snapshot. */
export async function* readLog(tx: Tx, span: Span): AsyncGenerator<(LogRow & { hash: number })[]> {
  await tx.execute(sql`
    declare slice_rows no scroll cursor for
    select ${LOG_ROW}, ${ROW_HASH} as hash from bayesian_shadow_log log
    where ${during(span)} order by log."timestamp", log.id`);
  for (let full = true; full; ) {
    const batch = await rows<LogRow & { hash: number }>(tx, sql.raw(`fetch ${BATCH_ROWS} from slice_rows`));
    full = batch.length === BATCH_ROWS;
    yield batch;
  }
  await tx.execute(sql`close slice_rows`);
}
