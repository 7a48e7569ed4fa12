import { sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";
import { canReach } from "@/db/game/catalog";
import { CONTROL_COHORT } from "@/lib/game";
import type { PresentAssignment } from "@/lib/rollouts/placement";
import type { CohortSize } from "@/lib/rollouts/report";

/** What the game reads at this moment. */
export function cohortSizes(tx: Tx): Promise<CohortSize[]> {
  return rows(
    tx,
    sql`select phase, cohort, count(*)::int as players from bayesian_ab_assignments group by 1, 2 order by phase, cohort <> ${CONTROL_COHORT}, cohort`,
  );
}

function mayReadUsers(tx: Tx): Promise<boolean> {
  return canReach(tx, "auth", "users", sql`has_table_privilege(oid, 'select')`);
}

/** Those of these players whom the game knows, each with their assignment if they have one. */
export async function presentAssignments(tx: Tx, userIds: string[]): Promise<Map<string, PresentAssignment>> {
  const hasAccount = (await mayReadUsers(tx))
    ? sql`exists (select from auth.users where id = wanted.user_id)`
    : sql`false`;
  const known = await rows<PresentAssignment & { userId: string }>(
    tx,
    sql`
      select user_id as "userId", game.cohort, game.phase
      from unnest(${sql.param(userIds)}::uuid[]) wanted (user_id) left join bayesian_ab_assignments game using (user_id)
      where game.cohort is not null or ${hasAccount}
         or exists (select from bayesian_states where user_id = wanted.user_id)
         or (select true from bayesian_shadow_log where user_id = wanted.user_id limit 1)`,
  );
  return new Map(known.map(({ userId, ...present }) => [userId, present]));
}
