import { sql } from "drizzle-orm";
import { countChanged, instant, onlyRow, type Tx } from "@/db/database";
import { attemptOfRow } from "@/db/rollouts/present-assignments";
import type { Rollout } from "@/lib/rollouts/rollout";

export type NewAssignment = { userId: string; cohort: string; phase: number };

/** Given `fromPhases`, a row in any other phase stands: the game may have written it since we looked. */
type Writing = { at: number; source: "enrolment" | "manual"; fromPhases?: number[] };

/** Writes the game's table and the history together, and returns how many players that changed. */
export async function writeAssignments(
  tx: Tx,
  assignments: NewAssignment[],
  { at, source, fromPhases }: Writing,
): Promise<number> {
  const column = (name: keyof NewAssignment): unknown => sql.param(assignments.map((row) => row[name]));
  const { written } = await onlyRow<{ written: number }>(
    tx,
    sql`
      with written as (
        insert into bayesian_ab_assignments as game (user_id, cohort, phase, assigned_at)
        select *, ${instant(at)}
        from unnest(${column("userId")}::uuid[], ${column("cohort")}::text[], ${column("phase")}::int[]) order by 1
        on conflict (user_id) do update
          set cohort = excluded.cohort, phase = excluded.phase, assigned_at = excluded.assigned_at
          where ${fromPhases ? sql`game.phase = any(${sql.param(fromPhases)}::int[])` : sql`true`}
        returning user_id, cohort, phase, assigned_at
      ), recorded as (
        insert into shadowboard.assignment_history (user_id, cohort, phase, effective_at, assigned_at, source)
        select user_id, cohort, phase, assigned_at, assigned_at, ${source} from written
      )
      select count(*)::int as written from written`,
  );
  return written;
}

type Ending = {
  phase: number;
  /** One of the phase's attempts, among all those of every phase. */
  only?: { attempt: number; attempts: Rollout[] };
  cohort: string | null;
  at: number;
  source: "rollback" | "conclusion";
};

/**
 * Moves a phase's players to one cohort, if one is given, and returns how many that changed. Every player gets
 * a history entry, moved or not, so that the summaries split each one's activity at the end.
 */
export async function endAssignments(tx: Tx, { phase, only, cohort, at, source }: Ending): Promise<number> {
  const ends = sql`phase = ${phase} and ${only ? sql`${attemptOfRow(only.attempts)} = ${only.attempt}` : sql`true`}`;
  const moved =
    cohort === null
      ? 0
      : await countChanged(
          tx,
          sql`update bayesian_ab_assignments game set cohort = ${cohort}, assigned_at = ${instant(at)}
              where ${ends} and cohort <> ${cohort}`,
        );
  await tx.execute(sql`
    insert into shadowboard.assignment_history (user_id, cohort, phase, effective_at, assigned_at, source)
    select user_id, cohort, phase, ${instant(at)}, assigned_at, ${source}
    from bayesian_ab_assignments game where ${ends} order by user_id`);
  return moved;
}
