import type { LeftOut } from "@/lib/rollouts/results";
import { cohortsOf, type Rollout } from "@/lib/rollouts/rollout";

/** `key` names the player in the summaries. One who has neither played nor a state has none. */
export type AssignedPlayer = { key: number | null };

export type Assignment = {
  id: number;
  player: AssignedPlayer;
  cohort: string | null;
  phase: number;
  /** Whole epoch milliseconds. */
  at: number;
  source: "game" | "enrolment" | "manual" | "rollback" | "conclusion";
};

/**
 * A rollout's players, by column. A player's position is their key, and those without one come after the `keySlots`.
 * `arm` is a position in the rollout's arms, and negative for whoever does not count.
 */
export type Members = {
  arm: Int16Array;
  start: Float64Array;
  end: Float64Array;
  keySlots: number;
  leftOut: LeftOut;
};

const [OUTSIDER, BY_HAND, TWO_ARMS, OTHER_COHORT] = [-1, -2, -3, -4];

export function noMembers(size: number): Members {
  return {
    arm: new Int16Array(size).fill(OUTSIDER),
    start: new Float64Array(size),
    end: new Float64Array(size),
    keySlots: size,
    leftOut: { byHand: 0, twoArms: 0, otherCohort: 0 },
  };
}

function countLeftOut(arm: Int16Array): LeftOut {
  const leftOut = { byHand: 0, twoArms: 0, otherCohort: 0 };
  for (const standing of arm) {
    if (standing === BY_HAND) leftOut.byHand++;
    else if (standing === TWO_ARMS) leftOut.twoArms++;
    else if (standing === OTHER_COHORT) leftOut.otherCohort++;
  }
  return leftOut;
}

function layOut(history: readonly Assignment[]): { keySlots: number; keyless: Map<AssignedPlayer, number> } {
  let keySlots = 0;
  const keyless = new Map<AssignedPlayer, number>();
  for (const { player } of history) {
    if (player.key !== null) keySlots = Math.max(keySlots, player.key + 1);
    else if (!keyless.has(player)) keyless.set(player, keyless.size);
  }
  return { keySlots, keyless };
}

/** A member counts from their first assignment until they leave the phase or the rollout ends. */
export function findMembers(history: readonly Assignment[], rollout: Rollout): Members {
  const { keySlots, keyless } = layOut(history);
  const { arm, start, end } = noMembers(keySlots + keyless.size);
  const armOf = new Map(cohortsOf(rollout).map((cohort, index) => [cohort, index]));

  for (const { id, player, cohort, phase, at, source } of history) {
    if (id <= rollout.afterEntry) continue;
    const position = player.key ?? keySlots + keyless.get(player)!;
    const standing = arm[position]!;
    const joins =
      phase === rollout.phase &&
      cohort !== null &&
      source !== "rollback" &&
      source !== "conclusion" &&
      id <= (rollout.lastEntry ?? id);

    if (!joins) end[position] = Math.min(end[position]!, at);
    else if (source === "manual") arm[position] = BY_HAND;
    else {
      const given = armOf.get(cohort) ?? OTHER_COHORT;
      if (standing === OUTSIDER || standing === given) {
        arm[position] = given;
        start[position] = standing === OUTSIDER ? at : Math.min(start[position]!, at);
        end[position] = rollout.endedAt ?? Number.POSITIVE_INFINITY;
      } else if (standing !== BY_HAND) arm[position] = TWO_ARMS;
    }
  }
  return { arm, start, end, keySlots, leftOut: countLeftOut(arm) };
}

/** When the first of those who count was assigned. Infinity if there is none. */
export function firstStartOf({ arm, start }: Members): number {
  let first = Number.POSITIVE_INFINITY;
  for (let player = 0; player < arm.length; player++)
    if (arm[player]! >= 0) first = Math.min(first, start[player]!);
  return first;
}
