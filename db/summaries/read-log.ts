import { setImmediate } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";
import { during, LOG_ROW, ROW_HASH } from "@/db/summaries/log-columns";
import type { LogRow } from "@/lib/summaries/log-row";
import type { Span } from "@/lib/time/period";

/** Small enough that a page never waits long for a batch to be counted. */
const BATCH_ROWS = 2_500;

export type Batch = (LogRow & { hash: number })[];

type Reader = {
  /** May run queries. */
  prepare: (batch: Batch) => Promise<void>;
  /** Runs while Postgres gets the next batch ready. */
  count: (batch: Batch) => void;
};

/** Hands over the span's rows in time order, all from one snapshot. */
export async function readLog(tx: Tx, span: Span, { prepare, count }: Reader): Promise<void> {
  await tx.execute(sql`
    declare slice_rows no scroll cursor for
    select ${LOG_ROW}, ${ROW_HASH} as hash from bayesian_shadow_log log
    where ${during(span)} order by log."timestamp", log.id`);
  const fetch = (): Promise<Batch> => rows(tx, sql.raw(`fetch ${BATCH_ROWS} from slice_rows`));

  for (let batch = await fetch(); batch.length > 0; ) {
    const current = batch;
    await prepare(current);
    [batch] = await Promise.all([
      current.length < BATCH_ROWS ? [] : fetch(),
      setImmediate().then(() => count(current)),
    ]);
  }
  await tx.execute(sql`close slice_rows`);
}
