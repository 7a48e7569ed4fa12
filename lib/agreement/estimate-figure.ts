import { type Estimate, MIN_PLAYERS, noEstimate, tooFewPlayers } from "@/lib/stats/estimate";
import { FISHER, jackknifeInterval, PLAIN, POSITIVE, type Scale, SHARE } from "@/lib/stats/jackknife";
import { type Moments, momentsLess, sumMoments } from "@/lib/stats/moments";
import { FIGURES, type Figure, type FigureName } from "@/lib/stats/pair-figures";

export const FIGURE_SCALES: Record<FigureName, Scale> = {
  bias: PLAIN,
  mae: POSITIVE,
  rmse: POSITIVE,
  sd: POSITIVE,
  lowerLimit: PLAIN,
  upperLimit: PLAIN,
  pearson: FISHER,
  concordance: FISHER,
  within5: SHARE,
  within10: SHARE,
};

/** Some pairs, summed for each group of players that has any. `players` need only be exact below the minimum. */
export type PairSample = { groups: Moments[]; total: Moments; players: number };

export function sampleOf(byGroup: readonly Moments[], countPlayers: () => number): PairSample {
  const groups = byGroup.filter((group) => group.pairs > 0);
  return {
    groups,
    total: sumMoments(groups),
    players: groups.length >= MIN_PLAYERS ? groups.length : countPlayers(),
  };
}

/** The figure with each group left out in turn, or undefined if that leaves it without a value. */
function leaveOneOut({ groups, total }: PairSample, figure: Figure): number[] | undefined {
  const values = groups.map((group) => figure(momentsLess(total, group)));
  return values.every((value) => typeof value === "number") ? values : undefined;
}

/** A figure with its 95% interval, which treats the player as the unit. */
export function estimateFigure(sample: PairSample, name: FigureName): Estimate {
  const [figure, scale] = [FIGURES[name], FIGURE_SCALES[name]];
  const value = figure(sample.total);
  if (typeof value === "string") return noEstimate(value);
  if (sample.players < MIN_PLAYERS) return { value, interval: null, reason: tooFewPlayers(sample.players) };
  const leftOut = leaveOneOut(sample, figure);
  if (!leftOut) return { value, interval: null, reason: "too few players vary" };
  return { value, interval: jackknifeInterval(value, leftOut, scale) };
}
