import { sql } from "drizzle-orm";
import { cohortInForce } from "@/db/assignments/cohort-in-force";
import { openCursor } from "@/db/cursor";
import { instant, rows, type Tx } from "@/db/database";
import { DATABLE, LOG_ROW } from "@/db/summaries/log-columns";
import { type History, historyOf, MAX_HISTORY } from "@/lib/players/history";
import type { LogRow } from "@/lib/summaries/log-row";

/** A player's newest messages, in pieces and in time order: all of them, or those from `since` on. */
export async function playerLog(tx: Tx, userId: string, since?: number): Promise<History[]> {
  const fetch = await openCursor<LogRow>(
    tx,
    sql`
      select ${LOG_ROW} from bayesian_shadow_log log
      where log.user_id = ${userId} and ${DATABLE} ${since === undefined ? sql`` : sql`and log."timestamp" >= ${instant(since)}`}
      order by log."timestamp" desc, log.id desc limit ${MAX_HISTORY}`,
  );
  const pieces: History[] = [];
  for (let batch = await fetch(); batch.length > 0; batch = await fetch())
    pieces.unshift(historyOf(batch.reverse()));
  return pieces;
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
