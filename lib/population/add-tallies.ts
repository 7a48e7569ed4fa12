import { stateColumns } from "@/lib/population/columns";
import { type PopulationTally, tallyPlayers } from "@/lib/population/tally";

type Sums = { [name: string]: number | Sums };

function addInto(total: Sums, more: Sums): void {
  for (const name in more) {
    const value = more[name]!;
    if (typeof value === "number") total[name] = (total[name] as number) + value;
    else addInto(total[name] as Sums, value);
  }
}

const NOBODY: PopulationTally = tallyPlayers(stateColumns(0), []);

export function addTallies(tallies: Iterable<PopulationTally>): PopulationTally {
  const total = structuredClone(NOBODY);
  for (const tally of tallies) addInto(total as unknown as Sums, tally as unknown as Sums);
  return total;
}
