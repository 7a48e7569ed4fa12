import { sql } from "drizzle-orm";
import { cohortInForce } from "@/db/assignments/cohort-in-force";
import { instant, rows, type Tx } from "@/db/database";
import { DATABLE, LOG_ROW } from "@/db/summaries/log-columns";
import { MAX_HISTORY } from "@/lib/players/history";
import type { LogRow } from "@/lib/summaries/log-row";

/** A player's newest messages, in time order: all of them, or those from `since` on. */
export async function playerLog(tx: Tx, userId: string, since?: number): Promise<LogRow[]> {
  const newest = await rows<LogRow>(
    tx,
    sql`
      select ${LOG_ROW} from bayesian_shadow_log log
      where log.user_id = ${userId} and ${DATABLE} ${since === undefined ? sql`` : sql`and log."timestamp" >= ${instant(since)}`}
      order by log."timestamp" desc, log.id desc limit ${MAX_HISTORY}`,
  );
  return newest.reverse();
}

export type MessageDetails = {
  id: number;
  messageId: string | null;
  totalMessages: number | null;
  latency: string | null;
  cohort: string;
};

export function messageDetails(tx: Tx, ids: number[]): Promise<MessageDetails[]> {
  return rows(
    tx,
    sql`
      select log.id::float8, log.message_id as "messageId", log.total_messages as "totalMessages",
             log.bayesian_latency_ms as latency, ${cohortInForce(sql`log.user_id`, sql`log."timestamp"`)} as cohort
      from bayesian_shadow_log log where log.id = any(${sql.param(ids)}::int8[])`,
  );
}
