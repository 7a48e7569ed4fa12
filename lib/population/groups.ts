import { MOOD_GROUPS, PATTERN_GROUPS, PLAYER_EMOTIONS, TIMINGS, VICES } from "@/lib/state/vocabulary";

/** The ways to sort players into groups: by present mood, or else by their largest weight. */
export const GROUPS = {
  mood: MOOD_GROUPS,
  pattern: PATTERN_GROUPS,
  timing: [...TIMINGS, "tied", "missing"],
  vice: [...VICES, "tied", "missing"],
  emotion: [...PLAYER_EMOTIONS, "tied", "missing"],
} as const;

export type Grouping = keyof typeof GROUPS;
export const GROUPINGS = Object.keys(GROUPS) as Grouping[];

export type Group<By extends Grouping = Grouping> = (typeof GROUPS)[By][number];

export const GROUPING_LABELS: Record<Grouping, string> = {
  mood: "Mood",
  pattern: "Engagement",
  timing: "Reply timing",
  vice: "Top vice",
  emotion: "Player emotion",
};
