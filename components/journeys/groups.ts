import { groupColor } from "@/components/state/group-color";
import { cohortColor, seriesColor } from "@/lib/colors";
import { groupLabel } from "@/lib/journeys/answer";
import type { Compared, JourneysReport } from "@/lib/journeys/report";
import { humanize } from "@/lib/labels";
import { playersHref } from "@/lib/players/href";
import type { PlayerSelection } from "@/lib/players/selection";
import type { Group } from "@/lib/population/groups";
import { dimensionFilters, only } from "@/lib/query/conditions";

/** A group's name, and the colour that it has in every panel. */
export function lookOf(report: JourneysReport, group: string): { label: string; color: string } {
  const { by = "arm" } = report.filters;
  const label = groupLabel(by, group);
  if (by === "arm") return { label, color: cohortColor(group) };
  if (by === "mood" || by === "pattern") return { label, color: groupColor(by, group as Group) };
  const all = [...report.chapters, report.retention].flatMap(({ groups }) =>
    groups.map((each) => each.group),
  );
  return { label, color: seriesColor([...new Set(all)].sort().indexOf(group)) };
}

export function verdictText({ verdict }: Compared<string>): string {
  if (verdict === null) return "Too few to tell";
  return verdict === "unclear" ? "No clear difference" : humanize(verdict);
}

/** The players behind a count, of one group or of all. The list has no filter for an arm's members. */
export function countedHref(
  { filters }: JourneysReport,
  group: string | undefined,
  counted: PlayerSelection,
): string | undefined {
  const { range, from, to, by } = filters;
  if (group !== undefined && by === "arm") return undefined;
  const ofGroup = by && group !== undefined ? { [by]: only(group) } : {};
  return playersHref({ range, from, to, ...dimensionFilters(filters) }, ofGroup, counted);
}
