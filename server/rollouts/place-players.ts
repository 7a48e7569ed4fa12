import type { Tx } from "@/db/database";
import { beginChange, databaseTime } from "@/db/rollouts/begin-change";
import { presentAssignments } from "@/db/rollouts/present-assignments";
import { saveRollout } from "@/db/rollouts/stored-rollouts";
import { recordStep } from "@/db/rollouts/taken-steps";
import { writeAssignments } from "@/db/rollouts/write-assignments";
import { assignmentWriteProblem } from "@/db/rollouts/write-rights";
import { UserError } from "@/lib/errors";
import { attemptsInForce } from "@/lib/rollouts/lifecycle/attempts";
import {
  decidePlacements,
  type Move,
  movesOf,
  type Placement,
  type PlacementRow,
  playerIdOf,
} from "@/lib/rollouts/lifecycle/placement";
import { type StepOutcome, settingsOf } from "@/lib/rollouts/lifecycle/steps";
import type { Rollout } from "@/lib/rollouts/rollout";

/** The history has every move. An audit entry repeats this many, to be readable by itself. */
const MOVES_IN_AUDIT = 1_000;

export async function requireWriteRights(tx: Tx): Promise<void> {
  const problem = await assignmentWriteProblem(tx);
  if (problem) throw new UserError(problem, 403);
}

export async function planPlacements(
  tx: Tx,
  rows: PlacementRow[],
  attempts: Rollout[],
): Promise<Placement[]> {
  const ids = new Set(rows.flatMap(({ userId }) => playerIdOf(userId) ?? []));
  return decidePlacements(rows, await presentAssignments(tx, [...ids]), attemptsInForce(attempts));
}

export function auditedMoves(moves: Move[]): StepOutcome["moves"] {
  return moves.slice(0, MOVES_IN_AUDIT).map(({ userId, from, cohort }) => ({ userId, from, to: cohort }));
}

/**
 * Places players by hand in any phases, inside the caller's transaction, with one audit entry a phase.
 * Every row gets its outcome. Nothing is written in a dry run, or if any row is rejected.
 */
export async function placePlayers(
  tx: Tx,
  rows: PlacementRow[],
  { actor, reason, dryRun }: { actor: string; reason: string; dryRun?: boolean },
): Promise<Placement[]> {
  const earlier = await beginChange(tx);
  const placements = await planPlacements(tx, rows, earlier);
  const moves = movesOf(placements);
  if (moves.length === 0 || placements.some(({ outcome }) => outcome === "rejected")) return placements;
  await requireWriteRights(tx);
  if (dryRun) return placements;

  const at = await databaseTime(tx);
  await writeAssignments(tx, moves, { at, source: "manual" });
  // Read again, because a phase that had no players before has a rollout now.
  for (const rollout of attemptsInForce(await beginChange(tx))) {
    const { phase } = rollout;
    const own = moves.filter((move) => move.phase === phase);
    if (own.length === 0) continue;
    const next = { ...rollout, version: rollout.version + 1 };
    await saveRollout(tx, next);
    const before = earlier.some((known) => known.phase === phase) ? settingsOf(rollout) : null;
    const after = {
      ...settingsOf(next),
      summary: "Imported assignments",
      players: own.length,
      moves: auditedMoves(own),
    };
    await recordStep(tx, { phase, kind: "move", at, actor, reason, before, after });
  }
  return placements;
}
