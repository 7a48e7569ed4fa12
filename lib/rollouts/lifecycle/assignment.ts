import { hash } from "node:crypto";
import { sum } from "d3-array";
import type { Arm, Rollout } from "@/lib/rollouts/rollout";

/** A number in [0, 1) that is fixed for a rollout, a purpose and a player. */
export function draw(salt: string, purpose: "exposure" | "arm", userId: string): number {
  const digest = hash("sha256", `${salt}:${purpose}:${userId.toLowerCase()}`);
  return Number.parseInt(digest.slice(0, 8), 16) / 2 ** 32;
}

function armAt(arms: readonly Arm[], position: number): string {
  const total = sum(arms, (arm) => arm.weight);
  let reached = 0;
  for (const { cohort, weight } of arms) {
    reached += weight;
    if (position < reached / total) return cohort;
  }
  return arms.at(-1)!.cohort;
}

/** The arm that an eligible player joins, or null while the percentage does not reach them. */
export function assignedCohort(
  { salt, percentage, arms }: Pick<Rollout, "salt" | "percentage" | "arms">,
  userId: string,
): string | null {
  return draw(salt, "exposure", userId) < percentage / 100 ? armAt(arms, draw(salt, "arm", userId)) : null;
}
