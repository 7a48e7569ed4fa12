import type { Metric } from "@/lib/game";
import type { ListFigures } from "@/lib/players/list-figures";
import type { PlayerSelection, Sort } from "@/lib/players/selection";
import type { Group } from "@/lib/population/groups";
import type { ReportScope } from "@/lib/report-scope";
import type { Period } from "@/lib/time/period";

export const PLAYERS_A_PAGE = 25;

/** A player as lists show them, at present. */
export type PlayerBrief = {
  id: string;
  cohort: string;
  state: {
    chapter: number | null;
    mood: Group<"mood">;
    pattern: Group<"pattern">;
    composite: number | null;
    tension: number | null;
    negativeShare: number | null;
    damaged: boolean;
    archived: boolean;
  } | null;
};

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
  /** Of the players that the filters keep, if they narrow the list and keep any. */
  figures: ListFigures | null;
  metric: Metric;
  sort: Sort;
  direction: "asc" | "desc";
  page: number;
  /** Pass it on with later pages, which then keep the order that this one had. */
  asOf: number;
  cohorts: string[];
  players: ListedPlayer[];
};

/** The best matches. `listed` counts those that `/players` holds, which leaves out whoever has only an assignment. */
export type PlayerSearch = { players: { id: string; chapter: number | null }[]; listed: number };
