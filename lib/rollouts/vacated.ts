import type { AssignedPlayer, Assignment } from "@/lib/rollouts/members";

/** Whether a phase has lost all its players, at least one of them to another phase. */
export function isVacated(history: readonly Assignment[], phase: number): boolean {
  const inside = new Set<AssignedPlayer>();
  let hasMovedOn = false;
  for (const entry of history) {
    if (entry.phase === phase && entry.cohort !== null) inside.add(entry.player);
    else if (inside.delete(entry.player) && entry.cohort !== null) hasMovedOn = true;
  }
  return hasMovedOn && inside.size === 0;
}
