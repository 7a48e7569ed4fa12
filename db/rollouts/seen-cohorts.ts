import { sql } from "drizzle-orm";
import { epochMs, onlyRow, rows, type Tx } from "@/db/database";
import { VISIBILITY_REVISION, VISIBLE_HISTORY } from "@/db/erasure/hidden-players";
import type { SeenCohort } from "@/lib/rollouts/lifecycle/resolve";

/** Only a player's first cohort in a phase counts, so that moving one player to a test cohort makes no new arm. */
export function seenCohorts(tx: Tx): Promise<SeenCohort[]> {
  return rows(
    tx,
    sql`
      select phase, cohort, ${epochMs(sql`greatest(least(min(effective_at), now()), 'epoch')`)} as since,
             min(id)::float8 as "firstEntry"
      from (
        select distinct on (user_id, phase) id, phase, cohort, effective_at
        from ${VISIBLE_HISTORY} entry
        where cohort is not null and source in ('game', 'manual') order by user_id, phase, id
      ) firsts group by phase, cohort`,
  );
}

/** The history is the same for as long as these are. */
export function historyMark(tx: Tx): Promise<{ lastEntry: number; visibility: number }> {
  return onlyRow(
    tx,
    sql`select coalesce(max(id), 0)::float8 as "lastEntry", ${VISIBILITY_REVISION} as visibility from shadowboard.assignment_history`,
  );
}
