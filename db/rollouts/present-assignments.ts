import { type SQL, sql } from "drizzle-orm";
import { onlyRow, rows, type Tx } from "@/db/database";
import { canReach } from "@/db/game/catalog";
import { CONTROL_COHORT } from "@/lib/game";
import type { CohortSize } from "@/lib/rollouts/lifecycle/attempts";
import type { PresentAssignment } from "@/lib/rollouts/lifecycle/placement";
import type { Rollout } from "@/lib/rollouts/rollout";

/** Whether the history's `entry` put its player in this attempt or a later one. An ending puts nobody anywhere. */
export function placesIn({ phase, afterEntry }: Rollout): SQL {
  return sql`entry.phase = ${phase} and entry.id > ${afterEntry} and entry.cohort is not null
             and entry.source not in ('rollback', 'conclusion')`;
}

/** The game's table knows only phases. Its row `game` belongs to the last started attempt that placed the player. */
export function attemptOfRow(attempts: Rollout[]): SQL {
  const retries = attempts.filter(({ attempt, status }) => attempt > 1 && status !== "draft").reverse();
  const cases = retries.map(
    (retry) => sql`
      when game.phase = ${retry.phase} and exists (
        select from shadowboard.assignment_history entry where entry.user_id = game.user_id and ${placesIn(retry)}
      ) then ${retry.attempt}::int`,
  );
  return cases.length === 0 ? sql`1` : sql`case ${sql.join(cases, sql` `)} else 1 end`;
}

/** What the game reads at this moment. */
export function cohortSizes(tx: Tx, attempts: Rollout[]): Promise<CohortSize[]> {
  return rows(
    tx,
    sql`select phase, ${attemptOfRow(attempts)} as attempt, cohort, count(*)::int as players
        from bayesian_ab_assignments game group by 1, 2, 3 order by 1, 2, cohort <> ${CONTROL_COHORT}, cohort`,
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

/** Whether a phase has lost all its players, at least one to another phase. One who has vanished may yet return. */
export async function isVacated(tx: Tx, phase: number): Promise<boolean> {
  const { vacated } = await onlyRow<{ vacated: boolean }>(
    tx,
    sql`
      select not exists (
        select from shadowboard.assignment_history entry
        where phase = ${phase} and cohort is not null and not exists (
          select from shadowboard.assignment_history later where later.user_id = entry.user_id and later.id > entry.id
        )
      ) and exists (
        select from shadowboard.assignment_history entry join shadowboard.assignment_history later using (user_id)
        where entry.phase = ${phase} and later.id > entry.id and later.phase <> ${phase}
      ) as vacated`,
  );
  return vacated;
}
