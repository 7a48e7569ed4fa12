import { sql } from "drizzle-orm";
import { epochMs, rows, type Tx } from "@/db/database";
import { VISIBLE_HISTORY } from "@/db/erasure/hidden-players";

export type CohortChangeRow = { at: number; cohort: string | null; phase: number; source: string };

/** The entries of a player's assignment history that changed their cohort or phase, oldest first. */
export function cohortChanges(tx: Tx, userId: string): Promise<CohortChangeRow[]> {
  return rows(
    tx,
    sql`
      select ${epochMs(sql`effective_at`)} as at, cohort, phase, source
      from (
        select *, (cohort, phase) is distinct from (lag(cohort) over earlier, lag(phase) over earlier) as changed
        from ${VISIBLE_HISTORY} entry where user_id = ${userId} window earlier as (order by id)
      ) entries where changed order by id`,
  );
}
