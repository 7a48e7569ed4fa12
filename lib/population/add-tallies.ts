import { stateColumns } from "@/lib/population/columns";
import { type PopulationTally, tallyPlayers } from "@/lib/population/tally";

type Sums = { [name: string]: number | number[] | Sums };

function addInto(total: Sums, more: Sums): void {
  for (const name in more) {
    const [sum, value] = [total[name], more[name]!];
    if (typeof value === "number") total[name] = (sum as number) + value;
    else if (!Array.isArray(value)) addInto(sum as Sums, value);
    else for (let index = 0; index < value.length; index++) (sum as number[])[index]! += value[index]!;
  }
}

const NOBODY: PopulationTally = tallyPlayers(stateColumns(0), []);

export function addTallies(tallies: Iterable<PopulationTally>): PopulationTally {
  const total = structuredClone(NOBODY);
  for (const tally of tallies) addInto(total, tally);
  return total;
}
