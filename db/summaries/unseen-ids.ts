import { sql } from "drizzle-orm";
import { epochMs, onlyRow, type Tx } from "@/db/database";
import { DATABLE } from "@/db/summaries/log-columns";

// Ids commit out of order, so a watermark would lose rows. The sync keeps the set of ids that it has not
// seen instead: everything above the highest, and the latest gaps below it. The audit covers older gaps.

const WATCHED_IDS = 50_000;
const WATCHED_GAPS = 500;
const ROWS_A_PASS = 200_000;

/** No id follows the largest. */
const ID_RANGE = sql`int8range(id, nullif(id, 9223372036854775807) + 1)`;

/** The ids near the top of the log, and above it, that hold no row yet. */
export async function unseenIdsNow(tx: Tx): Promise<string> {
  const { unseen } = await onlyRow<{ unseen: string }>(
    tx,
    sql`
      select (int8multirange(int8range(lowest, null)) - coalesce(
        (select range_agg(${ID_RANGE}) from bayesian_shadow_log where id >= lowest), '{}'))::text as unseen
      from (select greatest(coalesce(max(id), 0), -9e18::int8) - ${WATCHED_IDS}::int from bayesian_shadow_log) top (lowest)`,
  );
  return unseen;
}

/** Looks for rows among the unseen ids: the minutes they fall in, and the ids that are still unseen. */
export function findNewRows(tx: Tx, unseenIds: string): Promise<{ minutes: number[]; unseen: string }> {
  return onlyRow(
    tx,
    sql`
      with gaps as (
        select gap from unnest(${unseenIds}::text::int8multirange) gap order by gap desc limit ${WATCHED_GAPS}
      ), found as (
        select log.id, case when ${DATABLE} then date_trunc('minute', log."timestamp") end as minute
        from gaps, lateral (
          select id, "timestamp" from bayesian_shadow_log
          where id >= lower(gap) and id <= coalesce(upper(gap) - 1, 9223372036854775807) order by id limit ${ROWS_A_PASS}
        ) log
      )
      select array(select ${epochMs(sql`minute`)} from found where minute is not null group by minute order by 1) as minutes,
             (coalesce((select range_agg(gap) from gaps), '{}')
               - coalesce((select range_agg(${ID_RANGE}) from found), '{}'))::text as unseen`,
  );
}
