import { CHAPTERS, type Metric } from "@/lib/game";
import { briefOf, numberOrNull, type PlayerBrief } from "@/lib/players/brief";
import type { Direction } from "@/lib/players/ranked-page";
import { maeOf, type PlayerFacts } from "@/lib/players/select-players";
import type { PlayerSelection, Sort } from "@/lib/players/selection";
import { GROUPS, type Grouping } from "@/lib/population/groups";
import { presentCohorts } from "@/lib/population/player-states";
import type { ReportScope } from "@/lib/report-scope";

export const PLAYERS_A_PAGE = 25;

/** Messages, pairs, `mae` and the chapters of each kind of threshold disagreement are those of the range. */
export type ListedPlayer = PlayerBrief & {
  messages: number;
  pairs: number;
  mae: number | null;
  premature: number[];
  missed: number[];
  lastMessageAt: string | null;
};

export type PlayersReport = Omit<ReportScope, "filters"> & {
  filters: PlayerSelection;
  answer: string;
  total: number;
  /** With a `threshold`, its count on the agreement page: a player can have it in several chapters. */
  playerChapters: number | null;
  metric: Metric;
  sort: Sort;
  direction: Direction;
  page: number;
  cohorts: string[];
  players: ListedPlayer[];
};

export function flaggedChapters(bits = 0): number[] {
  return CHAPTERS.filter((chapter) => bits & (1 << chapter));
}

export function listedPlayer(
  { states, totals, thresholds, lastMessageAt }: PlayerFacts,
  key: number,
): ListedPlayer {
  return {
    ...briefOf(states, key),
    messages: totals.messages[key] ?? 0,
    pairs: totals.pairs[key] ?? 0,
    mae: numberOrNull(maeOf(totals, key)),
    premature: flaggedChapters(thresholds.premature[key]),
    missed: flaggedChapters(thresholds.missed[key]),
    lastMessageAt: lastMessageAt[key] ? new Date(lastMessageAt[key]).toISOString() : null,
  };
}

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
      const places = new Int32Array(states.ids.length);
      for (const [place, key] of states.inIdOrder.entries()) places[key] = place;
      return (key) => places[key]!;
    }
    case "cohort": {
      const names = presentCohorts(states);
      return (key) => names.indexOf(states.cohorts[key]!);
    }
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
