import { isChapter } from "@/lib/game";
import { GROUPS, type Group } from "@/lib/population/groups";
import { idOf } from "@/lib/population/player-ids";
import type { PlayerStates } from "@/lib/population/player-states";
import { standingOf } from "@/lib/population/roster";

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

export function numberOrNull(value: number | undefined): number | null {
  return Number.isFinite(value) ? value! : null;
}

export function briefOf(states: PlayerStates, key: number): PlayerBrief {
  const { ids, columns } = states;
  const chapter = columns.chapter[key];
  const state = {
    chapter: isChapter(chapter) ? chapter : null,
    mood: GROUPS.mood[columns.mood[key]!]!,
    pattern: GROUPS.pattern[columns.pattern[key]!]!,
    composite: numberOrNull(columns.composite[key]),
    tension: numberOrNull(columns.tension[key]),
    negativeShare: numberOrNull(columns.negativeShare[key]),
    damaged: columns.damaged[key] === 1,
    archived: columns.archived[key] === 1,
  };
  return {
    id: idOf(ids, key),
    cohort: standingOf(states, key).cohort,
    state: columns.present[key] ? state : null,
  };
}
