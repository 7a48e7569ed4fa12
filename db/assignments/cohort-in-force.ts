import { type SQL, sql } from "drizzle-orm";
import { UNASSIGNED_COHORT } from "@/lib/game";

/** The cohort of a player at a time, for queries of single messages. `entryInForce` is the same rule for summaries. */
export function cohortInForce(userId: SQL, at: SQL): SQL {
  return sql`coalesce((
    select entry.cohort from shadowboard.assignment_history entry
    where entry.user_id = ${userId} and entry.effective_at <= ${at} order by entry.id desc limit 1
  ), ${UNASSIGNED_COHORT})`;
}
