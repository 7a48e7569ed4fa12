import { sum } from "d3-array";
import type { Rollout } from "@/lib/rollouts/rollout";
import type { Allocation } from "@/lib/stats/sample-ratio";

type Weights = Pick<Rollout, "arms" | "splits">;

/** Each arm's intended share, in the order of the rollout's arms, of the players who enrol from a time on. */
type Period = { from: number; shares: number[] };

function periodsOf({ arms, splits }: Weights): Period[] {
  return (splits.length > 0 ? splits : [{ from: null, arms }]).map((split) => {
    const weights = arms.map(({ cohort }) => split.arms.find((arm) => arm.cohort === cohort)?.weight ?? 0);
    const total = sum(weights);
    return { from: split.from ?? Number.NEGATIVE_INFINITY, shares: weights.map((weight) => weight / total) };
  });
}

function periodAt<Found extends Period>(periods: Found[], at: number): Found {
  let latest = periods.length - 1;
  while (latest > 0 && periods[latest]!.from > at) latest--;
  return periods[latest]!;
}

export function sharesInForce(rollout: Weights): (at: number) => number[] {
  const periods = periodsOf(rollout);
  return (at) => periodAt(periods, at).shares;
}

/** So many players were first assigned to the arm at this position, at this time. */
export type FirstAssignments = { arm: number; at: number; players: number };

/** Sorts first assignments by the weights that were in force, for the sample-ratio test. */
export function allocationsOf(rollout: Weights, assigned: Iterable<FirstAssignments>): Allocation[] {
  const periods = periodsOf(rollout).map((period) => ({ ...period, players: period.shares.map(() => 0) }));
  for (const { arm, at, players } of assigned) periodAt(periods, at).players[arm]! += players;
  return periods;
}
