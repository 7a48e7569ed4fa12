import { and, sql } from "drizzle-orm";
import { cohortInForce } from "@/db/assignments/cohort-in-force";
import { rows, type Tx } from "@/db/database";
import { messageConditions } from "@/db/messages/conditions";
import { during, LOG_ROW } from "@/db/summaries/log-columns";
import type { Cursor } from "@/lib/messages/parse-selection";
import type { MessageFilters, MessageSelection } from "@/lib/messages/selection";
import type { LogRow } from "@/lib/summaries/log-row";
import type { Span } from "@/lib/time/period";

export type MessageRow = LogRow & { cohort: string; cursor: Cursor };

type Query = {
  span: Span;
  filters: MessageFilters;
  selection: MessageSelection;
  after: Cursor | undefined;
  limit: number;
};

/** Newest first. The span keeps the scan to a stretch that is known to hold matches. */
export function listMessages(
  tx: Tx,
  { span, filters, selection, after, limit }: Query,
): Promise<MessageRow[]> {
  const earlier =
    after &&
    sql`log."timestamp" <= ${after.at}::timestamptz and (log."timestamp", log.id) < (${after.at}::timestamptz, ${after.id}::int8)`;
  return rows<MessageRow>(
    tx,
    sql`
      select ${LOG_ROW}, ${cohortInForce(sql`log.user_id`, sql`log."timestamp"`)} as cohort,
             json_build_object('at', to_char(log."timestamp", 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"'), 'id', log.id::text) as cursor
      from (
        select * from bayesian_shadow_log log where ${and(during(span), earlier, messageConditions(filters, selection))}
        order by log."timestamp" desc, log.id desc limit ${limit}
      ) log order by log."timestamp" desc, log.id desc`,
  );
}
