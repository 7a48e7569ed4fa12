import { moodColor, seriesColor, TONE_COLORS } from "@/lib/colors";
import { GROUPS, type Group, type Grouping } from "@/lib/population/groups";

export function groupColor(by: Grouping, group: Group): string {
  if (by === "mood" || group === "missing") return moodColor(group);
  if (group === "tied") return TONE_COLORS.neutral;
  return by === "pattern" ? seriesColor((GROUPS[by] as readonly Group[]).indexOf(group)) : TONE_COLORS.accent;
}
