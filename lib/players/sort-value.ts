import { maeOf, type PlayerFacts } from "@/lib/players/select-players";
import type { Sort } from "@/lib/players/selection";
import { GROUPS, type Grouping } from "@/lib/population/groups";
import { standingOf } from "@/lib/population/roster";

/** What a column sorts by: NaN where it shows nothing, and for a name, its place in the alphabet. */
export function sortValue(
  { states, totals, thresholds, lastMessageAt }: PlayerFacts,
  sort: Sort,
): (key: number) => number {
  const { columns } = states;
  const ofState =
    (column: ArrayLike<number>) =>
    (key: number): number =>
      columns.present[key] ? column[key]! : Number.NaN;
  const alphabetical = (by: Grouping): ((key: number) => number) => {
    const sorted: string[] = GROUPS[by].toSorted();
    const places = GROUPS[by].map((name) => (name === "missing" ? Number.NaN : sorted.indexOf(name)));
    return (key) => (columns.present[key] ? places[columns[by][key]!]! : Number.NaN);
  };
  switch (sort) {
    case "id": {
      const places = new Int32Array(states.standing.length);
      for (const [place, key] of states.inIdOrder.entries()) places[key] = place;
      return (key) => places[key]!;
    }
    case "cohort":
      return (key) => states.cohortNames.indexOf(standingOf(states, key).cohort);
    case "chapter":
      return (key) => (columns.present[key] && columns.chapter[key]) || Number.NaN;
    case "mood":
    case "pattern":
      return alphabetical(sort);
    case "composite":
    case "tension":
      return ofState(columns[sort]);
    case "negative":
      return ofState(columns.negativeShare);
    case "messages":
    case "pairs":
      return (key) => totals[sort][key] ?? 0;
    case "mae":
      return (key) => maeOf(totals, key);
    case "threshold":
      // A premature threshold outranks a missed one, and a later chapter an earlier one.
      return (key) => (thresholds.premature[key]! << 8) | thresholds.missed[key]!;
    case "last":
      return (key) => lastMessageAt[key] || Number.NaN;
  }
}
