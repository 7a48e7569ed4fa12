import { range, sum } from "d3-array";
import { estimateFigure, sampleOf } from "@/lib/agreement/estimate-figure";
import { recordOf } from "@/lib/records";
import { type Estimate, MIN_PLAYERS, noEstimate, tooFewPlayers } from "@/lib/stats/estimate";
import { halfWidth, jackknifeSpread } from "@/lib/stats/jackknife";
import { type Moments, momentsLess, momentsReader, PLAYER_GROUPS, sumMoments } from "@/lib/stats/moments";
import { FIGURES } from "@/lib/stats/pair-figures";
import type { MarginTally } from "@/lib/tuning/margins";
import type { ScenarioFigures } from "@/lib/tuning/saved";
import type { BossOutcome, Disagreement, ThresholdCases } from "@/lib/tuning/threshold-cases";

// The same messages as logged and as rescored. Both sides have the same players, so a change is known far more
// closely than either side.

export const SIDES = ["before", "after"] as const;
export type Side = (typeof SIDES)[number];

const GAP_FIGURES = ["mae", "bias", "pearson"] as const;
const DISAGREEMENTS = ["premature", "missed"] as const;
type GapFigure = (typeof GAP_FIGURES)[number];
export type ComparedFigure = GapFigure | Disagreement;

/** The deterministic moments, and each side's named like `after_absolute`. It has a bucket, or a chapter and a group. */
export type SumsRow = Pick<Moments, "pairs" | "deterministic" | "deterministicSquared"> & {
  bucket: string | number | null;
  chapter: number | null;
  group: number | null;
};

/** A player's chapter whose boss the scenario gives or takes. The peaks are up to the view's end. */
export type ChangedBoss = Record<Side, BossOutcome> & {
  userId: string;
  chapter: number;
  deterministicPeak: number;
  peakBefore: number;
  peakAfter: number | null;
};

export type ThresholdSums = ThresholdCases & {
  players: number;
  outcomes: (Record<Side, BossOutcome> & { group: number; cases: number })[];
  tallies: MarginTally[];
  changed: ChangedBoss[];
};

export type Comparison = Record<Side, ScenarioFigures & { estimates: Record<GapFigure, Estimate> }> & {
  pairs: number;
  players: number;
  /** After less before. */
  change: Record<ComparedFigure, Estimate>;
};

export function momentsOn(side: Side, rows: SumsRow[]): Moments {
  const read = momentsReader(side);
  return sumMoments(
    rows.map(({ pairs, deterministic, deterministicSquared, ...row }) => ({
      ...read(row),
      pairs,
      deterministic,
      deterministicSquared,
    })),
  );
}

/** `changeWithout` gives the change with one group left out, or with none. */
function estimateChange(
  groups: number[],
  players: number,
  changeWithout: (group?: number) => number | string,
): Estimate {
  const value = changeWithout();
  if (typeof value === "string") return noEstimate(value);
  if (players < MIN_PLAYERS) return { value, interval: null, reason: tooFewPlayers(players) };
  const leftOut = groups.map((group) => changeWithout(group));
  if (!leftOut.every((each) => typeof each === "number"))
    return { value, interval: null, reason: "too few players vary" };
  const reach = halfWidth(jackknifeSpread(leftOut));
  return { value, interval: [value - reach, value + reach] };
}

export function compareSides(rows: SumsRow[], { players, outcomes }: ThresholdSums): Comparison {
  const byGroup = recordOf(SIDES, (side) =>
    range(PLAYER_GROUPS).map((group) =>
      momentsOn(
        side,
        rows.filter((row) => row.group === group),
      ),
    ),
  );
  const samples = recordOf(SIDES, (side) => sampleOf(byGroup[side], () => players));
  const groups = range(PLAYER_GROUPS).filter((group) => byGroup.before[group]!.pairs > 0);

  const count = (side: Side, outcome: Disagreement, without?: number): number =>
    sum(outcomes, (each) => (each[side] === outcome && each.group !== without ? each.cases : 0));
  const gapChange = (name: GapFigure, without?: number): number | string => {
    const [before, after] = SIDES.map((side) => {
      const { total } = samples[side];
      return FIGURES[name](without === undefined ? total : momentsLess(total, byGroup[side][without]!));
    });
    if (typeof before === "string") return before;
    return typeof after === "string" ? after : after! - before!;
  };
  // A total without one group is scaled back up to stand for all.
  const countChange = (outcome: Disagreement, without?: number): number =>
    (count("after", outcome, without) - count("before", outcome, without)) *
    (without === undefined ? 1 : groups.length / (groups.length - 1));

  return {
    pairs: samples.before.total.pairs,
    players,
    ...recordOf(SIDES, (side) => {
      const estimates = recordOf(GAP_FIGURES, (name) => estimateFigure(samples[side], name));
      return {
        ...recordOf(GAP_FIGURES, (name) => estimates[name].value),
        ...recordOf(DISAGREEMENTS, (outcome) => count(side, outcome)),
        playerChapters: sum(outcomes, ({ cases }) => cases),
        estimates,
      };
    }),
    change: {
      ...recordOf(GAP_FIGURES, (name) => estimateChange(groups, players, (group) => gapChange(name, group))),
      ...recordOf(DISAGREEMENTS, (name) =>
        estimateChange(groups, players, (group) => countChange(name, group)),
      ),
    },
  };
}

/** What the comparison would be if nothing were changed. */
export function withoutChange(comparison: Comparison): Comparison {
  const none: Estimate = { value: 0, interval: [0, 0] };
  const change = recordOf([...GAP_FIGURES, ...DISAGREEMENTS], () => none);
  return { ...comparison, after: comparison.before, change };
}
