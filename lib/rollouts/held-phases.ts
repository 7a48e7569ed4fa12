import { isLive, type Rollout } from "@/lib/rollouts/rollout";

/**
 * The phases whose players a rollout does not enrol: those under way, since a player is in one rollout at a
 * time, and later ones that were concluded, since nobody goes back a phase. `rollouts` are the latest attempts.
 */
export function heldPhases(rollouts: Rollout[], phase: number): number[] {
  return rollouts
    .filter(
      (other) =>
        other.phase !== phase && (isLive(other) || (other.phase > phase && other.status === "concluded")),
    )
    .map((other) => other.phase);
}
