import { STATE_METRICS, type StateMetric } from "@/lib/game";
import { type Flag, SHARE_COLUMNS } from "@/lib/population/columns";
import { GROUPINGS, GROUPS, type Group, type Grouping } from "@/lib/population/groups";
import { MEASURES, type StateMeasure } from "@/lib/population/measures";
import type { PopulationTally } from "@/lib/population/tally";
import { recordOf } from "@/lib/records";
import { SURPRISE_TIERS, type SurpriseTier } from "@/lib/state/vocabulary";
import { totalOf } from "@/lib/state/weights";
import { quotient } from "@/lib/stats/quotient";

/** The mean of the players' shares, over the `players` who have usable ones. Null when nobody does. */
export type Belief = { players: number; mean: Record<string, number> | null };

/** `mean` is null when no player has a usable value. `leftOut` counts those without. */
export type Distribution = { players: number; leftOut: number; mean: number | null; bins: number[] };

export type TierFigures = { surprises: number; share: number | null; players: number };

export type PopulationFigures = Record<Flag, number> & {
  players: number;
  /** Players by the companion's present mood. */
  emotions: Record<Group<"mood">, number>;
  /** Players by their largest weight, as are the next three. */
  engagement: Record<Group<"pattern">, number>;
  timing: Record<Group<"timing">, number>;
  vices: Record<Group<"vice">, number>;
  playerEmotions: Record<Group<"emotion">, number>;
  beliefs: Record<Grouping, Belief>;
  measures: Record<StateMeasure, Distribution>;
  /** The mean standard deviation of each metric's posterior, in points. */
  uncertainty: Record<StateMetric, number | null>;
  /** From each player's last 7 values. A tier's `players` have at least one in it. */
  surpriseTiers: Record<SurpriseTier, TierFigures>;
};

/** Where the figures keep each grouping's counts. */
const COUNTS_OF = {
  mood: "emotions",
  pattern: "engagement",
  timing: "timing",
  vice: "vices",
  emotion: "playerEmotions",
} as const satisfies Record<Grouping, keyof PopulationFigures>;

function beliefOf(by: Grouping, shares: number[]): Belief {
  // Each player's shares add up to 1, so the sums add up to the number of players.
  const total = totalOf(shares);
  const names = GROUPS[by].slice(0, shares.length);
  return {
    players: Math.round(total),
    mean: total ? recordOf(names, (_, index) => shares[index]! / total) : null,
  };
}

export function figuresOf({
  players,
  flags,
  groups,
  measures,
  sdSums,
  tiers,
}: PopulationTally): PopulationFigures {
  const counts = <By extends Grouping>(by: By): Record<Group<By>, number> =>
    recordOf<Group<By>, number>(GROUPS[by], (_, index) => groups[by].counts[index]!);
  return {
    players,
    emotions: counts("mood"),
    engagement: counts("pattern"),
    timing: counts("timing"),
    vices: counts("vice"),
    playerEmotions: counts("emotion"),
    ...flags,
    beliefs: recordOf(GROUPINGS, (by) => beliefOf(by, groups[by].shares)),
    measures: recordOf(MEASURES, (measure) => {
      const { bins, sum } = measures[measure];
      const counted = totalOf(bins);
      return { players: counted, leftOut: players - counted, mean: quotient(sum, counted), bins };
    }),
    uncertainty: recordOf(STATE_METRICS, (metric) =>
      quotient(sdSums[metric], totalOf(measures[metric].bins)),
    ),
    surpriseTiers: recordOf(SURPRISE_TIERS, (_, index) => ({
      surprises: tiers.surprises[index]!,
      share: quotient(tiers.surprises[index]!, totalOf(tiers.surprises)),
      players: tiers.players[index]!,
    })),
  };
}

/** The figures of any set of players. Those without a state are left out. */
export function countsBy(figures: PopulationFigures, by: Grouping): Record<Group, number> {
  return figures[COUNTS_OF[by]] as Record<Group, number>;
}

/** The vocabulary's own names, and of "tied", "other" and "missing" those that hold a player. */
export function shownGroups(figures: PopulationFigures, by: Grouping): Group[] {
  return GROUPS[by].filter(
    (group, index) => index < SHARE_COLUMNS[by].length || countsBy(figures, by)[group] > 0,
  );
}
