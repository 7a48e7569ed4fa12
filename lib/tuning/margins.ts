import { least, range, sum } from "d3-array";
import { formatCount, plural } from "@/lib/format";
import { CHAPTERS } from "@/lib/game";
import { MAX_MARGIN, type Scenario } from "@/lib/tuning/scenario";
import type { Disagreement } from "@/lib/tuning/threshold-cases";

export const MARGIN_STEP = 0.5;
const LEAST_FITTED = -5;
const MOST_FITTED = 20;
/** The curve runs at least this far. */
const SHORTEST_CURVE = 3;

/**
 * Player-chapters that some margin would give this `outcome`. `clearance` is the largest margin, in whole steps, that
 * their Bayesian peak clears.
 */
export type MarginTally = {
  fold: number;
  chapter: number;
  outcome: Disagreement;
  clearance: number;
  cases: number;
};

export type MarginPoint = { margin: number } & Record<Disagreement, number>;

function pointAt(tallies: MarginTally[], margin: number): MarginPoint {
  const point = { margin, premature: 0, missed: 0 };
  for (const { outcome, clearance, cases } of tallies)
    if (clearance >= margin === (outcome === "premature")) point[outcome] += cases;
  return point;
}

export function missedWithoutMargin(tallies: MarginTally[]): number {
  return pointAt(tallies, 0).missed;
}

function pointsBetween(tallies: MarginTally[], first: number, last: number): MarginPoint[] {
  return range(first, last + MARGIN_STEP, MARGIN_STEP).map((margin) => pointAt(tallies, margin));
}

/** The same margin in every chapter, from none until no threshold is premature. */
export function marginCurve(tallies: MarginTally[]): MarginPoint[] {
  const points = pointsBetween(tallies, 0, MAX_MARGIN);
  const enough = points.find(({ premature }) => premature === 0)?.margin ?? MAX_MARGIN;
  return points.filter(({ margin }) => margin <= Math.max(enough, SHORTEST_CURVE));
}

/** The least margin that meets the limit on premature thresholds. It is `costly` if it adds more missed ones than it removes. */
export type MarginCost = MarginPoint & { costly: boolean; sentence: string };

/** Null if the limit is met with no margin. */
export function marginCost(curve: MarginPoint[], limit: number): MarginCost | null {
  const [none, needed] = [curve[0], curve.find(({ premature }) => premature <= limit)];
  if (!none || !needed || needed === none) return null;
  const [removed, added] = [none.premature - needed.premature, needed.missed - none.missed];
  const missed =
    added === 0
      ? "adds no missed threshold"
      : `takes missed thresholds from ${formatCount(none.missed)} to ${formatCount(needed.missed)}`;
  const costly = added > removed;
  const aim = `the limit of ${plural(limit, "premature threshold")}`;
  const sentence = costly
    ? `A margin cannot meet ${aim} at a fair cost: going from none to ${needed.margin} points removes ${formatCount(removed)} of them, but ${missed}.`
    : `A ${needed.margin}-point margin meets ${aim}, and ${missed}.`;
  return { ...needed, costly, sentence };
}

/** A margin must save more than this many premature thresholds to be worth stating. */
const PRICE_OF_A_MARGIN = 0.5;

/**
 * A margin for each chapter, for the fewest premature thresholds with at most `maxMissed` missed. It looks for the
 * lowest price on a missed threshold at which the chapters' own best choices keep to the cap.
 */
export function fitMargins(
  tallies: MarginTally[],
  maxMissed: number,
): Pick<Scenario, "margins"> & Record<Disagreement, number> {
  const curves = CHAPTERS.map((chapter) =>
    pointsBetween(
      tallies.filter((tally) => tally.chapter === chapter),
      LEAST_FITTED,
      MOST_FITTED,
    ).sort((a, b) => Math.abs(a.margin) - Math.abs(b.margin)),
  );
  const chosenAt = (price: number): MarginPoint[] =>
    curves.map(
      (curve) =>
        least(
          curve,
          ({ margin, premature, missed }) =>
            premature + price * missed + (margin === 0 ? 0 : PRICE_OF_A_MARGIN),
        )!,
    );
  let [low, high] = [1e-6, 1e6];
  while (high / low > 1.001) {
    const middle = Math.sqrt(low * high);
    if (sum(chosenAt(middle), ({ missed }) => missed) <= maxMissed) high = middle;
    else low = middle;
  }
  const chosen = chosenAt(high);
  const margins = chosen.flatMap(({ margin }, index) => (margin === 0 ? [] : [[CHAPTERS[index], margin]]));
  return {
    margins: margins.length > 0 ? Object.fromEntries(margins) : undefined,
    premature: sum(chosen, ({ premature }) => premature),
    missed: sum(chosen, ({ missed }) => missed),
  };
}
