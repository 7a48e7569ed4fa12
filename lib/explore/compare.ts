import tCdf from "@stdlib/stats-base-dists-t-cdf";
import { min, sum } from "d3-array";
import { ALL_GROUPS, type Cell, leaveOneOut, totalOf } from "@/lib/explore/cells";
import type { Measure } from "@/lib/explore/measures";
import type { Estimate } from "@/lib/stats/estimate";
import { jackknifeSpread } from "@/lib/stats/jackknife";

/** At most this share of views may claim a difference that is not there. */
export const FALSE_CLAIMS = 0.05;

/** A difference this small against its value is rounding. */
const ROUNDING = 1e-9;

type Row = Estimate & { cell: Cell };

/** Each `p` allows for the number of rows compared. */
export type Comparison<Compared> = {
  compared: number;
  p: number | null;
  contrasts: Map<Compared, { p: number; higher: boolean }>;
  /** The SD between the rows, less what chance accounts for. */
  spread: number;
};

const varianceOf = (leftOut: number[]): number => jackknifeSpread(leftOut).standardError ** 2;

/**
 * Tests each row that has an interval against the mean of them all, weighted by players, with Bonferroni's correction.
 * A group of players is left out of every row at once, so a player may be in several. `players` counts each once.
 */
export function compareRows<Compared extends Row>(
  measure: Measure,
  all: Compared[],
  players: number,
): Comparison<Compared> {
  const { to } = measure.scale;
  const rows = all.flatMap((row) => {
    if (measure.total || row.interval === null) return [];
    const leftOut = leaveOneOut(measure, row.cell, ALL_GROUPS)?.map(to);
    if (!leftOut) return [];
    const centre = to(measure.value(totalOf(row.cell)) as number);
    return { row, value: row.value, size: row.cell.players, centre, leftOut };
  });
  if (rows.length < 2) return { compared: rows.length, p: null, contrasts: new Map(), spread: 0 };

  type Each = (typeof rows)[number];
  const places = sum(rows, ({ size }) => size);
  const meanOf = (value: (each: Each) => number): number =>
    sum(rows, (each) => each.size * value(each)) / places;
  const [mean, meanValue] = [meanOf(({ centre }) => centre), meanOf(({ value }) => value)];
  const meansLeftOut = ALL_GROUPS.map((group) => meanOf(({ leftOut }) => leftOut[group]!));
  const playerVariance = meanOf(({ size, leftOut }) => size * varianceOf(leftOut));
  const tests = rows.length === 2 ? 1 : rows.length;

  const tested = rows.map(({ row, value, size, centre, leftOut }) => {
    // A small row that happens to hold no extreme player looks surer than it is, so it is given the usual variance at least.
    const variance = Math.max(
      varianceOf(leftOut.map((each, group) => each - meansLeftOut[group]!)),
      playerVariance * (1 / size - 1 / Math.min(players, places)),
      (ROUNDING * mean) ** 2,
    );
    const t = centre === mean ? 0 : Math.abs(centre - mean) / Math.sqrt(variance);
    const p = Math.min(1, tests * 2 * tCdf(-Math.min(t, 1e6), row.cell.groups.size - 1));
    const squares = t > 1 ? size * (value - meanValue) ** 2 * (1 - 1 / t ** 2) : 0;
    return { row, p, higher: centre > mean, squares };
  });
  return {
    compared: rows.length,
    p: min(tested, ({ p }) => p) ?? null,
    contrasts: new Map(tested.map(({ row, p, higher }) => [row, { p, higher }])),
    spread: Math.sqrt(sum(tested, ({ squares }) => squares) / places),
  };
}
