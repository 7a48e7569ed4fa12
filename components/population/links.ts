import { isChapter } from "@/lib/game";
import { playersHref } from "@/lib/players/href";
import type { PlayerSelection } from "@/lib/players/selection";
import type { PopulationReport } from "@/lib/population/report";
import { dimensionFilters } from "@/lib/query/conditions";

/** The report's own players, narrowed further. */
export function activeHref({ filters, active }: PopulationReport, ...narrower: PlayerSelection[]): string {
  const { range, from, to } = filters;
  return playersHref(
    { range, from, to, ...dimensionFilters(filters), at: "present", active: active.window },
    ...narrower,
  );
}

export function inChapter(chapter: number): PlayerSelection {
  return isChapter(chapter) ? { chapter } : { state: "no-chapter" };
}
