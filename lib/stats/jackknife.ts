import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { type Estimate, type Interval, MIN_PLAYERS, noEstimate, tooFewPlayers } from "@/lib/stats/estimate";

export type Spread = { standardError: number; degreesOfFreedom: number };

/** The delete-a-group jackknife (Kott 2001), from the estimate with each group of players left out in turn. */
export function jackknifeSpread(leftOut: readonly number[]): Spread {
  const groups = leftOut.length;
  const mean = leftOut.reduce((sum, value) => sum + value, 0) / groups;
  const squares = leftOut.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { standardError: Math.sqrt(((groups - 1) / groups) * squares), degreesOfFreedom: groups - 1 };
}

const quantiles95: number[] = [];

/** Half the width of the 95% interval. */
export function halfWidth({ standardError, degreesOfFreedom }: Spread): number {
  quantiles95[degreesOfFreedom] ??= tQuantile(0.975, degreesOfFreedom);
  return quantiles95[degreesOfFreedom] * standardError;
}

/** The scale on which a figure's error is near normal, and the way back, which keeps an interval in bounds. */
export type Scale = { to: (value: number) => number; from: (value: number) => number };

const same = (value: number): number => value;
const NEARLY_ONE = 1 - 1e-15;

export const PLAIN: Scale = { to: same, from: same };
export const POSITIVE: Scale = { to: same, from: (value: number): number => Math.max(0, value) };
export const SHARE: Scale = { to: same, from: (value: number): number => Math.max(0, Math.min(1, value)) };
export const FISHER: Scale = {
  to: (value: number): number => Math.atanh(value * NEARLY_ONE),
  from: Math.tanh,
};

export function jackknifeInterval(value: number, leftOut: readonly number[], scale: Scale): Interval {
  const [centre, reach] = [scale.to(value), halfWidth(jackknifeSpread(leftOut.map(scale.to)))];
  return [Math.min(value, scale.from(centre - reach)), Math.max(value, scale.from(centre + reach))];
}

export type GroupSums = [numerator: number, denominator: number, players: number];

/** A ratio of two sums, from their parts in each group of players. */
export function jackknifeRatio(all: readonly GroupSums[], scale: Scale): Estimate {
  const groups = all.filter(([numerator, denominator]) => numerator !== 0 || denominator > 0);
  const [top, bottom, players] = [0, 1, 2].map((place) =>
    groups.reduce((total, sums) => total + sums[place]!, 0),
  ) as GroupSums;
  if (bottom === 0) return noEstimate("no data");
  const value = top / bottom;
  if (players < MIN_PLAYERS || groups.some(([, y]) => y === bottom))
    return { value, interval: null, reason: tooFewPlayers(players) };
  return {
    value,
    interval: jackknifeInterval(
      value,
      groups.map(([x, y]) => (top - x) / (bottom - y)),
      scale,
    ),
  };
}
