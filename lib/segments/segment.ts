import { UserError } from "@/lib/errors";
import { asList } from "@/lib/phrases";
import type { PlayerSelection } from "@/lib/players/selection";
import { conditionsOf, type DimensionFilters } from "@/lib/query/conditions";
import { NO_SEGMENT } from "@/lib/query/dimensions";

/** The filters of the player list. Whoever passes them at a moment is in the segment then. */
export type SegmentRule = Omit<
  PlayerSelection,
  "segment" | "compare" | "sort" | "direction" | "page" | "asOf"
>;

/** Without a rule, it is a fixed list of players. `savedAt` is in epoch milliseconds. */
export type Segment = {
  id: number;
  name: string;
  rule: SegmentRule | null;
  savedBy: string;
  savedAt: number;
};

/** The saved segments that the filters name. */
export function segmentsNamed(filters: DimensionFilters): string[] {
  return conditionsOf({ segment: filters.segment })
    .flatMap(({ values }) => values)
    .filter((name) => name !== NO_SEGMENT);
}

export function refuseUnknownSegments(filters: DimensionFilters, saved: string[]): void {
  const unknown = segmentsNamed(filters).find((name) => !saved.includes(name));
  if (unknown === undefined) return;
  const others = saved.length > 0 ? `The saved ones are: ${asList(saved)}.` : "None has been saved.";
  throw new UserError(`No segment is named “${unknown}”. ${others}`);
}
