import { choice, parseFilters, type RawFilters } from "@/lib/filters";
import { ordinal } from "@/lib/input-fields";
import { type DimensionName, dimensionsOf } from "@/lib/query/dimensions";
import type { ReportScope } from "@/lib/report-scope";
import type { Estimate, Interval } from "@/lib/stats/estimate";
import type { Filters } from "@/lib/view";

/** A player's dimension, or their arm in a rollout. */
export type JourneySplit = DimensionName | "arm";
export const JOURNEY_SPLITS: JourneySplit[] = ["arm", ...dimensionsOf("player")];

/** More curves than this cannot be told apart. */
export const MAX_GROUPS = 8;
export const CURVE_DAYS = 28;
export const TRIANGLE_WEEKS = 12;

export const FLOWS = ["mood", "pattern"] as const;
export type FlowName = (typeof FLOWS)[number];

/** `phase` says whose arms a split by arm means. */
export type JourneyFilters = Filters & { by?: JourneySplit; phase?: number };

export const JOURNEY_FIELDS = { by: choice(JOURNEY_SPLITS).optional(), phase: ordinal.optional() };

export function parseJourneyFilters(query: RawFilters): JourneyFilters {
  return parseFilters(query, JOURNEY_FIELDS);
}

/** A share with its 95% band, or null where nobody has been observed. */
export type Point = { share: number; band: Interval } | null;

/** How long some players took to advance. `curve` is the share who had not yet, at each of its chapter's `days`. */
export type Stays = {
  entered: number;
  advanced: number;
  medianDays: number | null;
  /** Why there is no median. */
  reason: string | null;
  /** Either end is null where the band never falls to one half. */
  medianInterval: [low: number | null, high: number | null];
  curve: Point[];
};

/** `verdict` sets a group against the rest, allowing for all the page's comparisons. It is null with too few players. */
export type Compared<Verdict> = { group: string; p: number | null; verdict: Verdict | "unclear" | null };

export type ChapterStays = Stays & {
  chapter: number;
  /** Already in the chapter when the log began. */
  leftOut: number;
  days: number[];
  groups: (Stays & Compared<"sooner" | "later">)[];
};

/** `players` are those for whom the day or week has ended. */
export type Retained = { players: number; returned: number; share: number; band: Interval } | null;

/** `days[0]` is the day after joining, and `weeks[0]` the calendar week after. */
export type Retention = {
  players: number;
  days: Retained[];
  byWeek: { week: string; players: number; days: Retained[]; weeks: Retained[] }[];
};

export type Flow = {
  /** `share` is of all changes away from `from`. */
  changes: { from: string; to: string; changes: number; players: number; share: Estimate }[];
  /** `meanDays` is all the time spent in it, over the times that it was left. */
  time: { value: string; players: number; days: number; share: Estimate; meanDays: Estimate }[];
};

export type JourneysReport = Omit<ReportScope, "filters"> & {
  filters: JourneyFilters;
  answer: string;
  /** What a reader must know about the filters and the split, each a sentence. */
  caveats: string[];
  /** The phases that can be split by arm, and the one that is. */
  phases: number[];
  phase: number | null;
  chapters: ChapterStays[];
  /** By arm only: from the assignment to each chapter, among those who had not reached it. */
  reaching: ChapterStays[];
  retention: Retention & { leftOut: number; groups: (Retention & Compared<"higher" | "lower">)[] };
  flows: Record<FlowName, Flow>;
};
