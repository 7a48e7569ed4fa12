import { sum } from "d3-array";
import type { Rollout } from "@/lib/rollouts/rollout";

/** Gives each arm's intended share, in the order of the rollout's arms, of the players who enrol at a time. */
export function sharesInForce({ arms, splits }: Pick<Rollout, "arms" | "splits">): (at: number) => number[] {
  const periods = (splits.length > 0 ? splits : [{ from: null, arms }]).map((split) => {
    const weights = arms.map(({ cohort }) => split.arms.find((arm) => arm.cohort === cohort)?.weight ?? 0);
    const total = sum(weights);
    return { from: split.from ?? Number.NEGATIVE_INFINITY, shares: weights.map((weight) => weight / total) };
  });
  return (at) => {
    let latest = periods.length - 1;
    while (latest > 0 && periods[latest]!.from > at) latest--;
    return periods[latest]!.shares;
  };
}
