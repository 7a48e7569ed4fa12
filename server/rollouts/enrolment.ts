import type { Tx } from "@/db/database";
import { candidatesFor, type EligiblePlayer } from "@/db/rollouts/candidates";
import { type NewAssignment, writeAssignments } from "@/db/rollouts/write-assignments";
import { assignedCohort } from "@/lib/rollouts/lifecycle/assignment";
import type { Rollout } from "@/lib/rollouts/rollout";

export type Joining = NewAssignment & Pick<EligiblePlayer, "from">;

/** Of the eligible players within a rollout's share: who would join it now, and whom another attempt holds. */
export async function planEnrolment(
  tx: Tx,
  rollout: Rollout,
  attempts: Rollout[],
  updatedSince?: number,
): Promise<{ joining: Joining[]; held: Joining[] }> {
  const [joining, held]: [Joining[], Joining[]] = [[], []];
  for (const { userId, from, isHeld } of await candidatesFor(tx, rollout, attempts, updatedSince)) {
    const cohort = assignedCohort(rollout, userId);
    if (cohort !== null) (isHeld ? held : joining).push({ userId, cohort, phase: rollout.phase, from });
  }
  return { joining, held };
}

export function writeEnrolment(tx: Tx, joining: Joining[], at: number): Promise<number> {
  const fromPhases = [...new Set(joining.flatMap(({ from }) => from?.phase ?? []))];
  return writeAssignments(tx, joining, { at, source: "enrolment", fromPhases });
}
