import { sql } from "drizzle-orm";
import { epochMs, rows, type Tx } from "@/db/database";
import { DATABLE, QUARTER, ROW_HASH } from "@/db/summaries/log-columns";
import type { Fingerprint } from "@/lib/summaries/fingerprint";

/** One pass over the whole log, by quarter of an hour. */
export function logFingerprints(tx: Tx): Promise<Fingerprint[]> {
  return rows<Fingerprint>(
    tx,
    sql`
      select ${epochMs(sql`quarter`)} as start, messages, checksum
      from (
        select ${QUARTER} as quarter, count(*)::int as messages, (sum(${ROW_HASH}) % 4294967296)::float8 as checksum
        from bayesian_shadow_log log where ${DATABLE} group by 1
      ) quarters order by 1`,
  );
}
