import { CHAPTERS, type Metric } from "@/lib/game";
import { briefOf, numberOrNull, type PlayerBrief } from "@/lib/players/brief";
import type { Direction } from "@/lib/players/ranked-page";
import { maeOf, type PlayerFacts } from "@/lib/players/select-players";
import type { PlayerSelection, Sort } from "@/lib/players/selection";
import type { ReportScope } from "@/lib/report-scope";
import type { Period } from "@/lib/time/period";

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
  /** With `compare=previous`, for a selection by messages. */
  previous: { period: Period; total: number } | null;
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
