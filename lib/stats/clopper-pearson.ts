import betaQuantile from "@stdlib/stats-base-dists-beta-quantile";
import type { Interval } from "@/lib/stats/estimate";

const TAIL = 0.025;

/** The 95% interval of Clopper and Pearson (1934) for a share, which holds for a handful of trials too. */
export function clopperPearsonInterval(successes: number, trials: number): Interval {
  const failures = trials - successes;
  return [
    successes === 0 ? 0 : betaQuantile(TAIL, successes, failures + 1),
    failures === 0 ? 1 : betaQuantile(1 - TAIL, successes + 1, failures),
  ];
}
