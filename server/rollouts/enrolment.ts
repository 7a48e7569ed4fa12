import type { Tx } from "@/db/database";
import { candidatesFor } from "@/db/rollouts/candidates";
import { type NewAssignment, writeAssignments } from "@/db/rollouts/write-assignments";
import { assignedCohort } from "@/lib/rollouts/assignment";
import { heldPhases } from "@/lib/rollouts/held-phases";
import type { Rollout } from "@/lib/rollouts/rollout";

type Enrolment = {
  joining: NewAssignment[];
  /** Eligible players whom another phase holds. */
  held: number;
  write: (at: number) => Promise<number>;
};

/** Who would join a rollout now. `rollouts` are the latest attempts. */
export async function planEnrolment(
  tx: Tx,
  rollout: Rollout,
  rollouts: Rollout[],
  updatedSince?: number,
): Promise<Enrolment> {
  const { phase, attempt } = rollout;
  const held = heldPhases(rollouts, phase);
  const candidates = await candidatesFor(tx, rollout, held, updatedSince);
  const free = candidates.filter(({ isHeld }) => !isHeld);
  const joining = free.flatMap(({ userId }) => {
    const cohort = assignedCohort(rollout, userId);
    return cohort === null ? [] : [{ userId, cohort, phase }];
  });
  const keptPhases = attempt === 1 ? [...held, phase] : held;
  return {
    joining,
    held: candidates.length - free.length,
    write: (at) => writeAssignments(tx, joining, { at, source: "enrolment", keptPhases }),
  };
}
