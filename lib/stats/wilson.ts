import normalQuantile from "@stdlib/stats-base-dists-normal-quantile";
import type { Interval } from "@/lib/stats/estimate";

/** Wilson's (1927) score interval for a share of independent trials. */
export function wilsonInterval(successes: number, trials: number, alpha = 0.05): Interval {
  const z = normalQuantile(1 - alpha / 2, 0, 1);
  const centre = (successes + z ** 2 / 2) / (trials + z ** 2);
  const reach = (z * Math.sqrt((successes * (trials - successes)) / trials + z ** 2 / 4)) / (trials + z ** 2);
  return [Math.max(0, centre - reach), Math.min(1, centre + reach)];
}
