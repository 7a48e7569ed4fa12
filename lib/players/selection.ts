import { z } from "zod";
import { UserError } from "@/lib/errors";
import { MEASURES as EXPLORED, MEASURE_NAMES } from "@/lib/explore/measures";
import { choice, parseFilters, type RawFilters } from "@/lib/filters";
import { CHAPTERS } from "@/lib/game";
import { FLOWS, TRIANGLE_WEEKS } from "@/lib/journeys/report";
import { ACTIVE_WINDOWS, splitAtPresent } from "@/lib/population/active";
import { GROUPS } from "@/lib/population/groups";
import { BINS, MEASURES } from "@/lib/population/measures";
import { conditionsOf } from "@/lib/query/conditions";
import { DIMENSIONS } from "@/lib/query/dimensions";
import { ALL_TIME } from "@/lib/query/view";
import type { Filters } from "@/lib/view";

export const STATE_KINDS = ["present", "damaged", "missing", "newer", "archived", "no-chapter"] as const;
export const THRESHOLD_KINDS = ["premature", "missed", "both"] as const;

export const SORTS = [
  "id",
  "chapter",
  "cohort",
  "mood",
  "pattern",
  "composite",
  "tension",
  "negative",
  "messages",
  "pairs",
  "mae",
  "threshold",
  "last",
] as const;
export type Sort = (typeof SORTS)[number];

const LARGEST = 1e9;

export function wholeNumber(least: number, most = LARGEST): z.ZodType<number> {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number(error).int(error).min(least, error).max(most, error);
}

const POINTS = "must be a number of points from 0 to 100";

const MOVES = FLOWS.flatMap((field) =>
  GROUPS[field].flatMap((from) => GROUPS[field].map((to) => `${field}.${from}.${to}`)),
);

const FIELDS = {
  q: z
    .string("must be given once")
    .trim()
    .toLowerCase()
    .regex(/^[0-9a-f-]{0,36}$/, "is not part of a player id, which has up to 36 of 0–9, a–f and hyphens"),
  /** Chapter and cohort are those of the messages in the range, unless this says otherwise. */
  at: choice(["present"]),
  threshold: choice(THRESHOLD_KINDS),
  minPairs: wholeNumber(0),
  minMae: z.coerce.number(POINTS).min(0, POINTS).max(100, POINTS),
  active: choice(ACTIVE_WINDOWS),
  phase: wholeNumber(-LARGEST),
  tier: wholeNumber(1, 3),
  state: choice(STATE_KINDS),
  minBytes: wholeNumber(0),
  /** Players with a usable value of it, and with `bin`, those in that bar of its histogram. */
  measure: choice(MEASURES),
  bin: wholeNumber(0, BINS - 1),
  /** Active players whose latest deterministic score in `metric` lies in this central interval, in percent. */
  inside: wholeNumber(1, 100),
  /** Those whom a measure of `/explore` counts, and with `least` or `below`, whose own value lies between them. */
  countedIn: choice(MEASURE_NAMES),
  least: z.coerce.number("must be a number"),
  below: z.coerce.number("must be a number"),
  /** Those to whom a measure's event happened, such as the churned. */
  caseOf: choice(MEASURE_NAMES.filter((name) => EXPLORED[name].cases)),
  /** Players who entered this chapter within the range, and with `advanced`, who did or did not go on by its end. */
  entered: wholeNumber(1, CHAPTERS.length),
  advanced: choice(["yes", "no"]),
  /** Players who joined within the range, and from 1 up, who wrote so many calendar weeks later. */
  returned: wholeNumber(0, TRIANGLE_WEEKS),
  moved: z
    .string("must be given once")
    .refine((text) => MOVES.includes(text), "must be a change such as mood.content.anxious"),
  /** Players who were active at this time. Mood, pattern, chapter, tension and cohort are then theirs at that time. */
  activeAt: wholeNumber(0, ALL_TIME.end),
  sort: choice(SORTS),
  direction: choice(["asc", "desc"]),
  page: wholeNumber(1),
  asOf: wholeNumber(ALL_TIME.start, ALL_TIME.end),
};

const optionalFields = z.object(FIELDS).partial();

export const SELECTION_FIELDS = optionalFields.shape;

export type PlayerSelection = Filters & z.output<typeof optionalFields>;

export function parseSelection(query: RawFilters): PlayerSelection {
  const selection = parseFilters(query, SELECTION_FIELDS);
  if (selection.bin !== undefined && !selection.measure) throw new UserError("bin needs a measure.");
  const source = selection.countedIn && EXPLORED[selection.countedIn].source("composite");
  if ((selection.least ?? selection.below) !== undefined && !(source?.of === "players" && source.own))
    throw new UserError("least and below need countedIn, with a measure that each player has alone.");
  if (selection.advanced && !selection.entered) throw new UserError("advanced needs entered.");
  if (selection.inside && (selection.metric ?? "composite") === "composite") {
    throw new UserError("inside needs a metric other than the composite, which has no posterior.");
  }
  return selection;
}

/** States hold only the present, so only a selection by messages differs from one period to another. */
export function dependsOnRange(selection: PlayerSelection): boolean {
  const { at, threshold, minPairs, minMae } = selection;
  const view = { span: ALL_TIME, conditions: conditionsOf(selection) };
  const { conditions } = at === "present" ? splitAtPresent(view).ofMessages : view;
  return (
    Boolean(threshold || minPairs || selection.countedIn || selection.caseOf) ||
    Boolean(selection.entered || selection.moved) ||
    selection.returned !== undefined ||
    minMae !== undefined ||
    conditions.some(({ dimension }) => DIMENSIONS[dimension].of === "message")
  );
}
