import { bisectRight } from "d3-array";
import type { History, Placing } from "@/lib/rollouts/history";
import type { LeftOut } from "@/lib/rollouts/results";
import { cohortsOf, type Rollout } from "@/lib/rollouts/rollout";
import type { FirstAssignments } from "@/lib/rollouts/splits";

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
  for (let player = 0; player < arm.length; player++) {
    const standing = arm[player];
    if (standing === BY_HAND) leftOut.byHand++;
    else if (standing === TWO_ARMS) leftOut.twoArms++;
    else if (standing === OTHER_COHORT) leftOut.otherCohort++;
  }
  return leftOut;
}

/** The arm that an entry puts a player in. */
function armGiven({ cohort, phase, source }: Placing, rollout: Rollout): number {
  if (rollout.status === "draft") return OUTSIDER;
  if (phase !== rollout.phase || cohort === null || source === "rollback" || source === "conclusion")
    return OUTSIDER;
  if (source === "manual") return BY_HAND;
  const arm = cohortsOf(rollout).indexOf(cohort);
  return arm < 0 ? OTHER_COHORT : arm;
}

function slotsFor(keys: Int32Array): number {
  let highest = -1;
  for (let row = 0; row < keys.length; row++) highest = Math.max(highest, keys[row]!);
  return highest + 1;
}

/** A member counts from their first assignment until they leave the phase or the rollout ends. */
export function findMembers(history: History, rollout: Rollout): Members {
  const { id, at, player, placing } = history;
  const keySlots = slotsFor(player);
  const { arm, start, end } = noMembers(keySlots + history.keyless.size);
  const armsGiven = history.placings.map((each) => armGiven(each, rollout));
  const lastEntry = rollout.lastEntry ?? Number.POSITIVE_INFINITY;
  const endedAt = rollout.endedAt ?? Number.POSITIVE_INFINITY;

  for (let row = bisectRight(id, rollout.afterEntry); row < id.length; row++) {
    const position = player[row]! < 0 ? keySlots - 1 - player[row]! : player[row]!;
    const standing = arm[position]!;
    const given = id[row]! > lastEntry ? OUTSIDER : armsGiven[placing[row]!]!;

    if (given === OUTSIDER) end[position] = Math.min(end[position]!, at[row]!);
    else if (given === BY_HAND) arm[position] = BY_HAND;
    else if (standing === OUTSIDER || standing === given) {
      arm[position] = given;
      start[position] = standing === OUTSIDER ? at[row]! : Math.min(start[position]!, at[row]!);
      end[position] = endedAt;
    } else if (standing !== BY_HAND) arm[position] = TWO_ARMS;
  }
  return { arm, start, end, keySlots, leftOut: countLeftOut(arm) };
}

/** Each player's first entry in the attempt, unless it was made by hand or names no arm. Later ones change nothing. */
export function* firstAssignments(history: History, rollout: Rollout): Generator<FirstAssignments> {
  const { id, at, player, placing } = history;
  const keySlots = slotsFor(player);
  const isSeen = new Uint8Array(keySlots + history.keyless.size);
  const armsGiven = history.placings.map((each) => armGiven(each, rollout));
  const end = bisectRight(id, rollout.lastEntry ?? Number.POSITIVE_INFINITY);
  for (let row = bisectRight(id, rollout.afterEntry); row < end; row++) {
    const position = player[row]! < 0 ? keySlots - 1 - player[row]! : player[row]!;
    const arm = armsGiven[placing[row]!]!;
    if (arm === OUTSIDER || isSeen[position]) continue;
    isSeen[position] = 1;
    if (arm >= 0) yield { arm, at: at[row]!, players: 1 };
  }
}

/** When the first of those who count was assigned. Infinity if there is none. */
export function firstStartOf({ arm, start }: Members): number {
  let first = Number.POSITIVE_INFINITY;
  for (let player = 0; player < arm.length; player++)
    if (arm[player]! >= 0) first = Math.min(first, start[player]!);
  return first;
}
