import { sql } from "drizzle-orm";
import type { Copy } from "@/db/copy/copy";
import { stampOf } from "@/db/copy/sql";
import { membersOf, periodInForce } from "@/db/rollouts/members";
import type { ChurnCount } from "@/lib/alerts/churn-conditions";
import { CHURN_DAYS } from "@/lib/explore/measures";
import type { Rollout } from "@/lib/rollouts/rollout";
import { DAY_MS } from "@/lib/time/units";

/** Of those who have been in their arm long enough to have churned in it, and are still there. */
export function countChurn(copy: Copy, rollout: Rollout, now: number): Promise<ChurnCount[]> {
  const since = now - CHURN_DAYS * DAY_MS;
  return copy.rows(sql`
    select arm, ${periodInForce(rollout, sql`joined`)} as period, count(*) as players,
           count(*) filter (lastStamp is null or lastStamp < ${stampOf(since)}) as churned
    from ${membersOf(rollout)} left join (select player, lastStamp from players) using (player)
    where joined <= ${since} and "left" > ${now} group by all`);
}
