import { sql } from "drizzle-orm";
import { lock, onlyRow, type Tx } from "@/db/database";
import { isAwaited } from "@/db/erasure/hidden-players";
import { accountTest, hasGameRows } from "@/db/game/has-player";

/**
 * Takes the lock that every writer of the history holds, then appends whatever the game's table says that the
 * history does not. A change that left `assigned_at` alone takes effect now. An assignment that vanished with its
 * player is no change, so that the history is whole if both return. Returns the number of new entries.
 */
export async function recordGameChanges(tx: Tx): Promise<number> {
  await lock(tx, "assignments");
  const [userId, hasAccount] = [sql`known.user_id`, await accountTest(tx)];
  const { recorded } = await onlyRow<{ recorded: number }>(
    tx,
    sql`
      with known as (
        select distinct on (user_id) user_id, cohort, phase, assigned_at
        from shadowboard.assignment_history order by user_id desc, id desc
      ), added as (
        insert into shadowboard.assignment_history (user_id, cohort, phase, effective_at, assigned_at, source)
        select user_id, game.cohort, coalesce(game.phase, known.phase),
               coalesce(nullif(game.assigned_at, known.assigned_at), now()), game.assigned_at, 'game'
        from bayesian_ab_assignments game full join known using (user_id)
        where case when game.user_id is not null
                   then game.cohort is distinct from known.cohort
                     or game.phase <> known.phase or game.assigned_at <> known.assigned_at
                   else known.cohort is not null and not ${isAwaited(userId)}
                     and (${hasAccount(userId)} or ${hasGameRows(userId)}) end
        returning 1
      )
      select count(*)::int as recorded from added`,
  );
  return recorded;
}
