import { METRICS, type Metric } from "@/lib/game";
import { gapsOf, type PlayerLog } from "@/lib/players/history";
import { recordOf } from "@/lib/records";
import { quotient } from "@/lib/stats/quotient";
import { SCALE, toUnits } from "@/lib/summaries/reading";

export type Divergence = {
  pairs: number;
  excluded: number;
  /** Null without a pair. */
  bias: number | null;
  mae: number | null;
  latestDeterministic: number | null;
};

export function divergenceOf(history: PlayerLog): Record<Metric, Divergence> {
  return recordOf(METRICS, (metric) => {
    const [deterministic, bayesian] = [history[`deterministic.${metric}`], history[`bayesian.${metric}`]];
    const gaps = gapsOf(history, metric);
    let [pairs, sum, absolute] = [0, 0, 0];
    for (let index = 0; index < gaps.length; index++) {
      if (gaps[index]! < 0) continue;
      pairs++;
      sum += bayesian[index]! - deterministic[index]!;
      absolute += gaps[index]!;
    }
    return {
      pairs,
      excluded: gaps.length - pairs,
      bias: quotient(sum / SCALE, pairs),
      mae: quotient(absolute / SCALE, pairs),
      latestDeterministic: toUnits(deterministic.findLast((reading) => reading >= 0) ?? -1),
    };
  });
}

/** The position of the widest gap, the earliest among equals, or -1 without a pair. */
export function worstPosition(history: PlayerLog, metric: Metric): number {
  const gaps = gapsOf(history, metric);
  return gaps.indexOf(gaps.reduce((widest, gap) => Math.max(widest, gap), 0));
}
