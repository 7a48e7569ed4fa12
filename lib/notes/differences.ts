import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { type Cube, sampleIn, sumByGroup } from "@/lib/agreement/cube";
import type { Metric } from "@/lib/game";
import type { LatencySummary } from "@/lib/latency/report";
import { type Estimate, MIN_PLAYERS, noEstimate, tooFewPlayers } from "@/lib/stats/estimate";
import { jackknifeSpread, type Spread } from "@/lib/stats/jackknife";
import { type Moments, momentsLess, sumMoments } from "@/lib/stats/moments";
import { FIGURES, type FigureName } from "@/lib/stats/pair-figures";

export type Sides<Value> = { before: Value; after: Value };

/** A figure on each side, and after less before. */
export type Difference = Sides<number | null> & { change: Estimate };

/** Fewer messages than this have no 99th percentile but their maximum. */
const MIN_MESSAGES = 100;
const MIN_DAYS = 5;

/** `spread` may give the reason why there is none. The interval is missed with probability `alpha`. */
function differenceOf(
  { before, after }: Sides<number | string>,
  alpha: number,
  spread: Spread | string,
): Difference {
  const sides = {
    before: typeof before === "number" ? before : null,
    after: typeof after === "number" ? after : null,
  };
  if (typeof before === "string") return { ...sides, change: noEstimate(`${before} before`) };
  if (typeof after === "string") return { ...sides, change: noEstimate(`${after} after`) };
  const value = after - before;
  if (typeof spread === "string") return { ...sides, change: { value, interval: null, reason: spread } };
  const reach = tQuantile(1 - alpha / 2, spread.degreesOfFreedom) * spread.standardError;
  return { ...sides, change: { value, interval: [value - reach, value + reach] } };
}

type Side = { groups: Moments[]; total: Moments; players: number };

function sideOf(cube: Cube, metric: Metric): Side {
  const groups = sumByGroup(cube.filter((cell) => cell.metric === metric));
  return { groups, total: sumMoments(groups), players: sampleIn(cube, { metric }).players };
}

/** Many players are on both sides, so the jackknife leaves each group of them out of both at once. */
function pairedSpread(before: Side, after: Side, name: FigureName): Spread | string {
  const players = Math.min(before.players, after.players);
  if (players < MIN_PLAYERS) return `${tooFewPlayers(players)} on one side`;
  const changes: number[] = [];
  for (const group of before.groups.keys()) {
    if (before.groups[group]!.pairs + after.groups[group]!.pairs === 0) continue;
    const [from, to] = [before, after].map(({ total, groups }) =>
      FIGURES[name](momentsLess(total, groups[group]!)),
    );
    if (typeof from !== "number" || typeof to !== "number") return "too few players vary";
    changes.push(to - from);
  }
  return jackknifeSpread(changes);
}

export function agreementDifference(
  cubes: Sides<Cube>,
  metric: Metric,
  name: FigureName,
  alpha: number,
): Difference {
  const [before, after] = [sideOf(cubes.before, metric), sideOf(cubes.after, metric)];
  const figures = { before: FIGURES[name](before.total), after: FIGURES[name](after.total) };
  return differenceOf(figures, alpha, pairedSpread(before, after, name));
}

type Percentile = "p50" | "p99";

/** Load varies by day, not by player: the noise is the days' scatter about their own side, weighted by messages. */
function dailySpread({ before, after }: Sides<LatencySummary>, name: Percentile): Spread | string {
  if (Math.min(before.count, after.count) < MIN_MESSAGES)
    return `needs ${MIN_MESSAGES} messages on each side`;
  const squares = [before, after].flatMap((side) =>
    side.trend.filter((day) => day.count > 0).map((day) => day.count * (day[name]! - side[name]!) ** 2),
  );
  if (squares.length < MIN_DAYS) return `needs ${MIN_DAYS} days with messages, has ${squares.length}`;
  const degreesOfFreedom = squares.length - 2;
  const variance = squares.reduce((sum, square) => sum + square, 0) / degreesOfFreedom;
  return { standardError: Math.sqrt(variance * (1 / before.count + 1 / after.count)), degreesOfFreedom };
}

export function latencyDifference(sides: Sides<LatencySummary>, name: Percentile, alpha: number): Difference {
  const figures = { before: sides.before[name] ?? "no messages", after: sides.after[name] ?? "no messages" };
  return differenceOf(figures, alpha, dailySpread(sides, name));
}
