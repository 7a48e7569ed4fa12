import { sql } from "drizzle-orm";
import { epochMs, rows, type Tx } from "@/db/database";
import { VISIBLE_HISTORY } from "@/db/erasure/hidden-players";
import { placesIn } from "@/db/rollouts/present-assignments";
import type { Rollout } from "@/lib/rollouts/rollout";

/** A live attempt's players by their first cohort in it and its time, without those who came by hand. */
export function firstCohorts(
  tx: Tx,
  rollout: Rollout,
): Promise<{ cohort: string; at: number; players: number }[]> {
  return rows(
    tx,
    sql`
      select cohort, ${epochMs(sql`effective_at`)} as at, count(*)::int as players
      from (
        select distinct on (user_id) cohort, effective_at, source
        from ${VISIBLE_HISTORY} entry where ${placesIn(rollout)} order by user_id, id
      ) firsts where source <> 'manual' group by 1, 2`,
  );
}
