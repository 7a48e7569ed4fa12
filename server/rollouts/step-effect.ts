import { sum } from "d3-array";
import type { Tx } from "@/db/database";
import { cohortSizes } from "@/db/rollouts/present-assignments";
import { endAssignments, type NewAssignment, writeAssignments } from "@/db/rollouts/write-assignments";
import { UserError } from "@/lib/errors";
import { plural } from "@/lib/format";
import { CONTROL_COHORT } from "@/lib/game";
import { heldPhases } from "@/lib/rollouts/held-phases";
import type { Step } from "@/lib/rollouts/inputs";
import { pastedRows, refuseRejected } from "@/lib/rollouts/pasted-list";
import { movesOf } from "@/lib/rollouts/placement";
import { cohortsOf, type Rollout } from "@/lib/rollouts/rollout";
import type { Preview, StepOutcome } from "@/lib/rollouts/steps";
import { planEnrolment } from "@/server/rollouts/enrolment";
import { auditedMoves, planPlacements, requireWriteRights } from "@/server/rollouts/place-players";

/** What a step does to players. `write` returns how many it changed. */
export type Effect = Pick<Preview, "cohorts" | "notes"> &
  Pick<StepOutcome, "moves"> & { write: (at: number) => Promise<number> };

const NO_EFFECT: Effect = { cohorts: [], notes: [], write: async () => 0 };

function byCohort(rollout: Rollout, assignments: NewAssignment[]): Effect["cohorts"] {
  return cohortsOf(rollout)
    .map((cohort) => ({ cohort, players: assignments.filter((row) => row.cohort === cohort).length }))
    .filter(({ players }) => players > 0);
}

async function enrolling(tx: Tx, rollout: Rollout, rollouts: Rollout[]): Promise<Effect> {
  await requireWriteRights(tx);
  const { joining, held, write } = await planEnrolment(tx, rollout, rollouts);
  const holders = heldPhases(rollouts, rollout.phase).join(" or ");
  const notes =
    held > 0 ? [`Left alone for being in phase ${holders}: ${plural(held, "eligible player")}.`] : [];
  return { cohorts: byCohort(rollout, joining), notes, write };
}

async function playersOutside(tx: Tx, phase: number, cohort: string): Promise<number> {
  const elsewhere = (await cohortSizes(tx)).filter((size) => size.phase === phase && size.cohort !== cohort);
  return sum(elsewhere, (size) => size.players);
}

async function ending(
  tx: Tx,
  phase: number,
  cohort: string | null,
  source: "rollback" | "conclusion",
): Promise<Effect> {
  if (cohort === null)
    return { ...NO_EFFECT, write: (at) => endAssignments(tx, { phase, cohort, at, source }) };
  await requireWriteRights(tx);
  const players = await playersOutside(tx, phase, cohort);
  const write = async (at: number): Promise<number> => {
    const moved = await endAssignments(tx, { phase, cohort, at, source });
    // A policy or a trigger can spare rows without an error.
    if (moved < players && (await playersOutside(tx, phase, cohort)) > 0)
      throw new UserError(
        `The database moved only ${moved} of ${plural(players, "player")}, so nothing was changed. Check the policies and triggers on bayesian_ab_assignments.`,
        409,
      );
    return moved;
  };
  return { cohorts: players > 0 ? [{ cohort, players }] : [], notes: [], write };
}

async function moving(
  tx: Tx,
  step: Extract<Step, { kind: "move" }>,
  rollout: Rollout,
  rollouts: Rollout[],
): Promise<Effect> {
  await requireWriteRights(tx);
  const placements = await planPlacements(tx, pastedRows(step.players, step.cohort, step.phase), rollouts);
  refuseRejected(placements);
  const moves = movesOf(placements);
  const count = (outcome: string): number => placements.filter((row) => row.outcome === outcome).length;
  const notes = [
    count("unchanged") > 0 && `Already there: ${plural(count("unchanged"), "player")}.`,
    count("repeated") > 0 && `Listed more than once: ${plural(count("repeated"), "id")}.`,
  ];
  return {
    cohorts: byCohort(rollout, moves),
    notes: notes.filter((note) => note !== false),
    moves: auditedMoves(moves),
    write: (at) => writeAssignments(tx, moves, { at, source: "manual" }),
  };
}

/** `rollout` is as the step leaves it. */
export async function effectOf(tx: Tx, step: Step, rollout: Rollout, rollouts: Rollout[]): Promise<Effect> {
  switch (step.kind) {
    case "start":
    case "ramp":
    case "resume":
      return enrolling(tx, rollout, rollouts);
    case "roll_back":
      return ending(tx, step.phase, CONTROL_COHORT, "rollback");
    case "conclude":
      return ending(tx, step.phase, step.cohort, "conclusion");
    case "move":
      return moving(tx, step, rollout, rollouts);
    case "safeguard":
      if (step.autoRollback) await requireWriteRights(tx);
      return NO_EFFECT;
    default:
      return NO_EFFECT;
  }
}
