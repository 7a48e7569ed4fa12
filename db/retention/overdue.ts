import { type SQL, sql } from "drizzle-orm";
import { instant, onlyRow, type Tx } from "@/db/database";
import { LOG_RETENTION_DAYS, type Overdue } from "@/lib/retention";
import { ARCHIVE_AFTER_DAYS } from "@/lib/state/vocabulary";

function daysBefore(now: number, days: number): SQL {
  return sql`${instant(now)} - make_interval(days => ${days})`;
}

export function isExpired(now: number): SQL {
  return sql`"timestamp" < ${daysBefore(now, LOG_RETENTION_DAYS)}`;
}

/** A document that is no object cannot carry the flag, and a player who still writes to the log is not idle. */
export function isIdle(now: number): SQL {
  const since = daysBefore(now, ARCHIVE_AFTER_DAYS);
  return sql`state.updated_at < ${since} and jsonb_typeof(state.state_json) = 'object'
    and not state.state_json @> '{"archived": true}'
    and not exists (select from bayesian_shadow_log where user_id = state.user_id and "timestamp" >= ${since})`;
}

export function countOverdue(tx: Tx, logAt: number, statesAt = logAt): Promise<Overdue> {
  return onlyRow<Overdue>(
    tx,
    sql`select (select count(*) from bayesian_shadow_log where ${isExpired(logAt)})::int as "logRows",
               (select count(*) from bayesian_states state where ${isIdle(statesAt)})::int as "idleStates"`,
  );
}
