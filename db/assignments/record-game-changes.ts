import { sql } from "drizzle-orm";
import { lock, onlyRow, type Tx } from "@/db/database";

/**
 * Takes the lock that every writer of the history holds, then appends whatever the game's table says that the
 * history does not. A change that left `assigned_at` alone takes effect now. Returns the number of new entries.
 */
export async function recordGameChanges(tx: Tx): Promise<number> {
  await lock(tx, "assignments");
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
        where game.cohort is distinct from known.cohort
           or game.phase <> known.phase or game.assigned_at <> known.assigned_at
        returning 1
      )
      select count(*)::int as recorded from added`,
  );
  return recorded;
}
