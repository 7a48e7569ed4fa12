import { moodColor, patternColor, TONE_COLORS } from "@/lib/colors";
import type { Group, Grouping } from "@/lib/population/groups";

export function groupColor(by: Grouping, group: Group): string {
  if (by === "mood" || group === "missing") return moodColor(group);
  if (group === "tied") return TONE_COLORS.neutral;
  return by === "pattern" ? patternColor(group) : TONE_COLORS.accent;
}
