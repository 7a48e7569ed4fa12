import { STATE_METRICS, type StateMetric } from "@/lib/game";
import { FLAGS, type Flag, SHARE_COLUMNS } from "@/lib/population/columns";
import { GROUPINGS, GROUPS, type Grouping } from "@/lib/population/groups";
import { BINS, MEASURES, type StateMeasure } from "@/lib/population/measures";
import { recordOf } from "@/lib/records";
import { SURPRISE_TIERS } from "@/lib/state/vocabulary";

/** Counts and sums over a set of players. Tallies of separate sets add up. Snapshots store them, so only add fields. */
export type PopulationTally = {
  players: number;
  flags: Record<Flag, number>;
  groups: Record<Grouping, { counts: number[]; shares: number[] }>;
  measures: Record<StateMeasure, { bins: number[]; sum: number }>;
  sdSums: Record<StateMetric, number>;
  tiers: { surprises: number[]; players: number[] };
};

function nobody(): PopulationTally {
  const zeros = ({ length }: { length: number }): number[] => new Array(length).fill(0);
  return {
    players: 0,
    flags: recordOf(FLAGS, () => 0),
    groups: recordOf(GROUPINGS, (by) => ({ counts: zeros(GROUPS[by]), shares: zeros(SHARE_COLUMNS[by]) })),
    measures: recordOf(MEASURES, () => ({ bins: zeros({ length: BINS }), sum: 0 })),
    sdSums: recordOf(STATE_METRICS, () => 0),
    tiers: { surprises: zeros(SURPRISE_TIERS), players: zeros(SURPRISE_TIERS) },
  };
}

type Sums = { [name: string]: number | number[] | Sums };

function addInto(total: Sums, more: Sums): void {
  for (const name in more) {
    const [sum, value] = [total[name], more[name]!];
    if (typeof value === "number") total[name] = (sum as number) + value;
    else if (!Array.isArray(value)) addInto(sum as Sums, value);
    else for (let index = 0; index < value.length; index++) (sum as number[])[index]! += value[index]!;
  }
}

export function addTallies(parts: readonly { tally: PopulationTally }[]): PopulationTally {
  const total = nobody();
  for (const { tally } of parts) addInto(total, tally);
  return total;
}
