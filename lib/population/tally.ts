import { STATE_METRICS, type StateMetric } from "@/lib/game";
import { SHARE_COLUMNS, type StateColumns } from "@/lib/population/columns";
import { GROUPINGS, GROUPS, type Grouping } from "@/lib/population/groups";
import { BINS, binOf, MEASURE_TOPS, MEASURES, type Measure } from "@/lib/population/measures";
import { type Keys, keysWhere } from "@/lib/population/player-states";
import { recordOf } from "@/lib/records";
import { SURPRISE_TIERS } from "@/lib/state/vocabulary";

export const FLAGS = ["highTension", "overSafetyLimit", "damaged", "newerSchema", "archived"] as const;
export type Flag = (typeof FLAGS)[number];

/** Counts and sums over a set of players. Tallies of separate sets add up. Snapshots store them, so only add fields. */
export type PopulationTally = {
  players: number;
  flags: Record<Flag, number>;
  groups: Record<Grouping, { counts: number[]; shares: number[] }>;
  measures: Record<Measure, { bins: number[]; sum: number }>;
  sdSums: Record<StateMetric, number>;
  tiers: { surprises: number[]; players: number[] };
};

function sumOf(column: Float32Array | Uint8Array, keys: Keys): number {
  let sum = 0;
  for (let index = 0; index < keys.length; index++) sum += column[keys[index]!]! || 0;
  return sum;
}

function countsOf(column: Uint8Array, keys: Keys, length: number): number[] {
  const counts = new Array<number>(length).fill(0);
  for (let index = 0; index < keys.length; index++) counts[column[keys[index]!]!]!++;
  return counts;
}

function histogramOf(column: Float64Array, keys: Keys, top: number): { bins: number[]; sum: number } {
  const bins = new Array<number>(BINS).fill(0);
  let sum = 0;
  for (let index = 0; index < keys.length; index++) {
    const value = column[keys[index]!]!;
    if (Number.isNaN(value)) continue;
    bins[binOf(value, top)]!++;
    sum += value;
  }
  return { bins, sum };
}

/** Keys without a state are left out. */
export function tallyPlayers(columns: StateColumns, wanted: Keys): PopulationTally {
  const { present } = columns;
  const keys = keysWhere(wanted, (key) => present[key]);
  const tiers = SURPRISE_TIERS.map((tier) => columns[`tier.${tier}`]);
  return {
    players: keys.length,
    flags: recordOf(FLAGS, (flag) => sumOf(columns[flag], keys)),
    groups: recordOf(GROUPINGS, (by) => ({
      counts: countsOf(columns[by], keys, GROUPS[by].length),
      shares: SHARE_COLUMNS[by].map((name) => sumOf(columns[name], keys)),
    })),
    measures: recordOf(MEASURES, (measure) => histogramOf(columns[measure], keys, MEASURE_TOPS[measure])),
    sdSums: recordOf(STATE_METRICS, (metric) => sumOf(columns[`sd.${metric}`], keys)),
    tiers: {
      surprises: tiers.map((column) => sumOf(column, keys)),
      players: tiers.map((column) => keysWhere(keys, (key) => column[key]).length),
    },
  };
}
