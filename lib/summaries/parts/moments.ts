import { MOMENT_NAMES, type MomentName } from "@/lib/stats/moments";
import { eachPair, type Part } from "@/lib/summaries/part";
import { SCALE } from "@/lib/summaries/reading";
import { offsetsOf, type Tally } from "@/lib/summaries/tally";

const AT = offsetsOf(MOMENT_NAMES);

/** By segment and metric. Key: the player's group. */
export const moments: Part<MomentName> = {
  columns: MOMENT_NAMES,
  counter: (tally: Tally<MomentName>) =>
    eachPair((message, metric, deterministic, bayesian) => {
      const row = tally.row(message.segment + metric, message.group);
      const absolute = Math.abs(bayesian - deterministic);
      tally.add(row + AT.pairs, 1);
      tally.add(row + AT.deterministic, deterministic);
      tally.add(row + AT.bayesian, bayesian);
      tally.add(row + AT.deterministicSquared, deterministic * deterministic);
      tally.add(row + AT.bayesianSquared, bayesian * bayesian);
      tally.add(row + AT.product, deterministic * bayesian);
      tally.add(row + AT.absolute, absolute);
      if (absolute < 5 * SCALE) tally.add(row + AT.within5, 1);
      if (absolute < 10 * SCALE) tally.add(row + AT.within10, 1);
    }),
};
