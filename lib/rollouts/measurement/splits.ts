import { sum } from "d3-array";
import type { Enrolled } from "@/lib/rollouts/measurement/sums";
import type { Rollout } from "@/lib/rollouts/rollout";
import type { Allocation } from "@/lib/stats/sample-ratio";

type Weights = Pick<Rollout, "arms" | "splits">;

/** Each arm's intended share, in the order of the rollout's arms, of the players who enrol from a time on. */
type Period = { from: number; shares: number[] };

export function periodsOf({ arms, splits }: Weights): Period[] {
  return (splits.length > 0 ? splits : [{ from: null, arms }]).map((split) => {
    const weights = arms.map(({ cohort }) => split.arms.find((arm) => arm.cohort === cohort)?.weight ?? 0);
    const total = sum(weights);
    return { from: split.from ?? Number.NEGATIVE_INFINITY, shares: weights.map((weight) => weight / total) };
  });
}

/** The position in `periodsOf` of the weights that were in force at a time. */
export function periodAt(rollout: Weights, at: number): number {
  return Math.max(
    0,
    periodsOf(rollout).findLastIndex(({ from }) => from <= at),
  );
}

/** Sorts first assignments by the weights that were in force, for the sample-ratio test. */
export function allocationsOf(rollout: Weights, assigned: Enrolled["firstAssigned"]): Allocation[] {
  const periods = periodsOf(rollout).map(({ shares }) => ({ shares, players: shares.map(() => 0) }));
  for (const { arm, period, players } of assigned) periods[period]!.players[arm]! += players;
  return periods;
}
