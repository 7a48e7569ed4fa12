import { UserError } from "@/lib/errors";
import { asList } from "@/lib/phrases";
import { chipsOf, isFiltered } from "@/lib/players/conditions";
import { dependsOnRange, type PlayerSelection } from "@/lib/players/selection";
import { conditionsOf, type DimensionFilters, describeCondition } from "@/lib/query/conditions";
import { NO_SEGMENT } from "@/lib/query/dimensions";
import { DEFAULT_RANGE } from "@/lib/view";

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

/** `usedBy` lists the phases whose draft or live rollout takes its players from the segment. */
export type SegmentsReport = {
  answer: string;
  everyone: number;
  segments: (Segment & { definition: string; players: number; usedBy: number[] })[];
};

export function ruleOf({
  segment,
  compare,
  sort,
  direction,
  page,
  asOf,
  ...rule
}: PlayerSelection): SegmentRule {
  if (segment !== undefined)
    throw new UserError(
      "A segment cannot be built on another. Remove the segment filter, and add its rules.",
    );
  if (!isFiltered(rule)) throw new UserError("These filters keep every player. Add one first.");
  return rule;
}

function describeRange({ range = DEFAULT_RANGE, from, to }: SegmentRule): string {
  if (!from && !to) return `in the last ${range.replace("d", " days").replace("h", " hours")}`;
  return [from && `from ${from}`, to && `to ${to}`].filter(Boolean).join(" ");
}

export function describeRule(rule: SegmentRule | null): string {
  if (!rule) return "A fixed list of players";
  const parts = [
    ...conditionsOf(rule).map(describeCondition),
    ...chipsOf(rule).map(({ text }) => text),
    rule.at === "present" && "Chapter and cohort at present",
    dependsOnRange(rule) && `By ${rule.metric ?? "composite"} scores and messages ${describeRange(rule)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** How the segments that a record was signed under have changed since. Its figures stay as they were. */
export function segmentChanges(filters: DimensionFilters, signedAt: number, saved: Segment[]): string[] {
  return segmentsNamed(filters).flatMap((name) => {
    const segment = saved.find((each) => each.name === name);
    if (!segment) return `The segment “${name}” has been deleted`;
    return segment.savedAt > signedAt
      ? `The segment “${name}” has been defined anew by ${segment.savedBy}`
      : [];
  });
}
