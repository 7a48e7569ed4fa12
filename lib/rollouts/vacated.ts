import type { History } from "@/lib/rollouts/history";

/** Whether a phase has lost all its players, at least one of them to another phase. */
export function isVacated({ player, placing, placings }: History, phase: number): boolean {
  const inside = new Set<number>();
  let hasMovedOn = false;
  for (let row = 0; row < player.length; row++) {
    const entry = placings[placing[row]!]!;
    if (entry.phase === phase && entry.cohort !== null) inside.add(player[row]!);
    else if (inside.delete(player[row]!) && entry.cohort !== null) hasMovedOn = true;
  }
  return hasMovedOn && inside.size === 0;
}
