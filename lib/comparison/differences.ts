import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { bisectLeft, cumsum, range, rollup, sum } from "d3-array";
import { type Cube, sampleIn, sumByGroup } from "@/lib/agreement/cube";
import { bothSides, mixFactor, type Sides } from "@/lib/comparison/mix";
import type { Metric } from "@/lib/game";
import type { LatencyCounts, LatencySummary } from "@/lib/latency/report";
import { recordOf } from "@/lib/records";
import { type Estimate, MIN_PLAYERS, noEstimate, tooFewPlayers } from "@/lib/stats/estimate";
import { jackknifeSpread } from "@/lib/stats/jackknife";
import { MOMENT_NAMES, type Moments, PLAYER_GROUPS } from "@/lib/stats/moments";
import { FIGURES, type FigureName } from "@/lib/stats/pair-figures";
import { SCALE } from "@/lib/summaries/reading";

/** A figure on each side as it was measured, the same at one mix for both, and there, after less before. */
export type Difference = Sides<number | null> & { atSameMix: Sides<number | null>; change: Estimate };

const NOTHING_SHARED = "the two sides share no chapter and experience";

const numberOrNull = (value: number | string): number | null => (typeof value === "number" ? value : null);

type Sums<Name extends string> = Record<Name, number>;

/** One side: for each stratum, its sums by group of players. */
type Strata<Name extends string> = Map<unknown, Sums<Name>[]>;

/** `size` is the sum by which strata are weighed. The interval is missed with probability `alpha`. */
type Method<Name extends string> = {
  names: readonly Name[];
  size: Name;
  figure: (sums: Sums<Name>) => number | string;
  players: number;
  alpha: number;
};

/** The figures take whole sums, so weighted ones are scaled up until rounding them loses nothing. */
const WEIGHTED_SIZE = 1e9;

/** Many players are on both sides, so the jackknife leaves each group of them out of both at once. */
function stratifiedDifference<Name extends string>(
  sides: Sides<Strata<Name>>,
  { names, size, figure, players, alpha }: Method<Name>,
): Difference {
  const totals = bothSides(sides, (strata) =>
    [...strata].map(([key, groups]) => ({
      key,
      groups,
      total: recordOf(names, (name) => sum(groups, (each) => each[name])),
    })),
  );
  function atSameMixWithout(group: number): Sides<number | string> {
    const kept = bothSides(
      totals,
      (strata) =>
        new Map(
          strata.map(({ key, groups, total }) => [
            key,
            recordOf(names, (name) => total[name] - (groups[group]?.[name] ?? 0)),
          ]),
        ),
    );
    return bothSides(kept, (own) => {
      const other = own === kept.before ? kept.after : kept.before;
      const parts = [...own].map(([key, sums]) => ({
        sums,
        factor: mixFactor(sums[size], other.get(key)?.[size] ?? 0),
      }));
      const weighted = (name: Name): number => sum(parts, ({ sums, factor }) => factor * sums[name]);
      const scale = WEIGHTED_SIZE / weighted(size);
      return Number.isFinite(scale)
        ? figure(recordOf(names, (name) => Math.round(scale * weighted(name))))
        : NOTHING_SHARED;
    });
  }

  const measured = bothSides(totals, (strata) =>
    figure(recordOf(names, (name) => sum(strata, ({ total }) => total[name]))),
  );
  const adjusted = atSameMixWithout(-1);
  const figures = { ...bothSides(measured, numberOrNull), atSameMix: bothSides(adjusted, numberOrNull) };
  const lacking = (reason: string): Difference => ({ ...figures, change: noEstimate(reason) });
  if (typeof measured.before === "string") return lacking(`${measured.before} before`);
  if (typeof measured.after === "string") return lacking(`${measured.after} after`);
  if (typeof adjusted.before === "string") return lacking(adjusted.before);
  if (typeof adjusted.after === "string") return lacking(adjusted.after);

  const value = adjusted.after - adjusted.before;
  const unsure = (reason: string): Difference => ({ ...figures, change: { value, interval: null, reason } });
  if (players < MIN_PLAYERS) return unsure(`${tooFewPlayers(players)} on one side`);
  const changes = range(PLAYER_GROUPS)
    .filter((group) => [...totals.before, ...totals.after].some(({ groups }) => groups[group]![size] > 0))
    .map(atSameMixWithout)
    .map(({ before, after }) => Number(after) - Number(before));
  if (changes.some(Number.isNaN)) return unsure("too few players vary");
  const { standardError, degreesOfFreedom } = jackknifeSpread(changes);
  const reach = tQuantile(1 - alpha / 2, degreesOfFreedom) * standardError;
  return { ...figures, change: { value, interval: [value - reach, value + reach] } };
}

export function agreementDifference(
  cubes: Sides<Cube>,
  metric: Metric,
  name: FigureName,
  alpha: number,
): Difference {
  const strata = bothSides(
    cubes,
    (cube): Strata<keyof Moments> =>
      rollup(
        cube.filter((cell) => cell.metric === metric),
        sumByGroup,
        ({ chapter, experience }) => `${chapter} ${experience}`,
      ),
  );
  const { before, after } = bothSides(cubes, (cube) => sampleIn(cube, { metric }).players);
  const players = Math.min(before, after);
  return stratifiedDifference(strata, {
    names: MOMENT_NAMES,
    size: "pairs",
    figure: FIGURES[name],
    players,
    alpha,
  });
}

const THRESHOLD_SUMS = ["reached", "premature", "missed"] as const;

/** The player-chapters of a group in which either scorer reached the threshold, and those where just one did. */
export type ThresholdSums = { chapter: number; group: number } & Sums<(typeof THRESHOLD_SUMS)[number]>;

/** As a share of the thresholds reached, since a count grows with the time and the players on its side. */
export function thresholdDifference(
  sides: Sides<ThresholdSums[]>,
  kind: "premature" | "missed",
  alpha: number,
): Difference {
  const byGroup = (rows: ThresholdSums[]): Sums<(typeof THRESHOLD_SUMS)[number]>[] =>
    range(PLAYER_GROUPS).map(
      (group) => rows.find((row) => row.group === group) ?? recordOf(THRESHOLD_SUMS, () => 0),
    );
  const { before, after } = bothSides(sides, (rows) => sum(rows, ({ reached }) => reached));
  return stratifiedDifference(
    bothSides(sides, (rows) => rollup(rows, byGroup, ({ chapter }) => chapter)),
    {
      names: THRESHOLD_SUMS,
      size: "reached",
      figure: (sums) => (sums.reached === 0 ? "no threshold reached" : sums[kind] / sums.reached),
      players: Math.min(before, after),
      alpha,
    },
  );
}

export const PERCENTILE_SHARES = { p50: 0.5, p99: 0.99 };
export type Percentile = keyof typeof PERCENTILE_SHARES;

/**
 * One side's latencies. `counts` and `groups` are weighted to the shared mix: for each group of players, its messages,
 * and those above each percentile of `counts`.
 */
export type LatencySample = {
  summary: LatencySummary;
  counts: LatencyCounts;
  groups: Sums<"messages" | Percentile>[];
};

/** The nearest rank, in hundredths of a millisecond. */
export function weightedPercentile(counts: LatencyCounts, share: number): number {
  const ranks = cumsum(counts, ({ messages }) => messages);
  return counts[Math.min(counts.length - 1, bisectLeft(ranks, share * (ranks.at(-1) ?? 0)))]?.latency ?? 0;
}

/** Fewer messages than this have no 99th percentile but their maximum. */
const MIN_MESSAGES = 100;
const MIN_GROUPS = 16;

/** How far the percentile may lie below and above its estimate, by Woodruff's method: from the share of messages above it. */
function percentileReach(
  { counts, groups }: LatencySample,
  name: Percentile,
  alpha: number,
): { down: number; up: number } {
  const [above, all] = [sum(groups, (group) => group[name]), sum(groups, ({ messages }) => messages)];
  const spread = jackknifeSpread(groups.map((group) => (above - group[name]) / (all - group.messages)));
  const reach = tQuantile(1 - alpha / 2, spread.degreesOfFreedom) * spread.standardError;
  const at = (shift: number): number => weightedPercentile(counts, PERCENTILE_SHARES[name] + shift) / SCALE;
  return { down: at(0) - at(-reach), up: at(reach) - at(0) };
}

/** The two sides' intervals are lopsided, so they are combined end by end (Zou and Donner's MOVER). */
export function latencyDifference(sides: Sides<LatencySample>, name: Percentile, alpha: number): Difference {
  const measured = bothSides(sides, ({ summary }) => summary[name]);
  const atSameMix = bothSides(sides, ({ counts }) =>
    counts.length === 0 ? null : weightedPercentile(counts, PERCENTILE_SHARES[name]) / SCALE,
  );
  const figures = { ...measured, atSameMix };
  if (atSameMix.before === null || atSameMix.after === null) {
    const empty = (["before", "after"] as const).find((side) => measured[side] === null);
    return { ...figures, change: noEstimate(empty ? `no messages ${empty}` : NOTHING_SHARED) };
  }
  const value = atSameMix.after - atSameMix.before;
  if (
    Object.values(sides).some(
      ({ summary, groups }) => summary.count < MIN_MESSAGES || groups.length < MIN_GROUPS,
    )
  )
    return {
      ...figures,
      change: { value, interval: null, reason: "needs more messages and players on one side" },
    };
  const { before, after } = bothSides(sides, (side) => percentileReach(side, name, alpha));
  return {
    ...figures,
    change: {
      value,
      interval: [value - Math.hypot(after.down, before.up), value + Math.hypot(after.up, before.down)],
    },
  };
}
