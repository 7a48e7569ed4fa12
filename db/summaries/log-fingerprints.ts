import { sql } from "drizzle-orm";
import { epochMs, instant, rows, type Tx } from "@/db/database";
import { DATABLE, ROW_HASH } from "@/db/summaries/log-columns";
import type { Fingerprint } from "@/lib/summaries/fingerprint";
import { QUARTER_MS } from "@/lib/summaries/layout";

/** One pass over the whole log, in stretches that never straddle a slice: quarters, and minutes around `now`. */
export function logFingerprints(tx: Tx, now: number): Promise<Fingerprint[]> {
  const length = sql`case when log."timestamp" < ${instant(now - QUARTER_MS)} then interval '15 minutes' else '1 minute' end`;
  return rows<Fingerprint>(
    tx,
    sql`
      select ${epochMs(sql`stretch`)} as start, messages, checksum
      from (
        select date_bin(${length}, log."timestamp", 'epoch') as stretch,
               count(*)::int as messages, (sum(${ROW_HASH}) % 4294967296)::float8 as checksum
        from bayesian_shadow_log log where ${DATABLE} group by 1
      ) stretches order by 1`,
  );
}
