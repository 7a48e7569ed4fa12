import { isChapter } from "@/lib/game";
import { GROUPS, type Group } from "@/lib/population/groups";
import type { PlayerStates } from "@/lib/population/player-states";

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

export function briefOf({ ids, cohorts, columns }: PlayerStates, key: number): PlayerBrief {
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
  return { id: ids[key]!, cohort: cohorts[key]!, state: columns.present[key] ? state : null };
}
