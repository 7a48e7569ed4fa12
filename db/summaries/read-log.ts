import { setImmediate } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { openCursor } from "@/db/cursor";
import type { Tx } from "@/db/database";
import { during, LOG_ROW, ROW_HASH } from "@/db/summaries/log-columns";
import type { LogRow } from "@/lib/summaries/log-row";
import type { Span } from "@/lib/time/period";

export type Batch = (LogRow & { hash: number })[];

type Reader = {
  /** May run queries. */
  prepare: (batch: Batch) => Promise<void>;
  /** Runs while Postgres gets the next batch ready. */
  count: (batch: Batch) => void;
};

/** Hands over the span's rows in time order, all from one snapshot. */
export async function readLog(tx: Tx, span: Span, { prepare, count }: Reader): Promise<void> {
  const fetch = await openCursor<Batch[number]>(
    tx,
    sql`
      select ${LOG_ROW}, ${ROW_HASH} as hash from bayesian_shadow_log log
      where ${during(span)} order by log."timestamp", log.id`,
  );
  for (let batch = await fetch(); batch.length > 0; ) {
    const current = batch;
    await prepare(current);
    [batch] = await Promise.all([fetch(), setImmediate().then(() => count(current))]);
  }
}
