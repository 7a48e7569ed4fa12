import {
  CHAPTERS,
  EXPERIENCE_BANDS,
  MAX_COHORT_LENGTH,
  UNASSIGNED_COHORT,
  UNKNOWN_CHAPTER,
} from "@/lib/game";
import { chapterLabel, experienceLabel, humanize } from "@/lib/labels";
import { GROUPING_LABELS, GROUPS, type Grouping } from "@/lib/population/groups";
import { MAX_RELEASE_NAME_LENGTH } from "@/lib/releases/release";
import { HIGH_TENSION, MOODS } from "@/lib/state/vocabulary";
import { formatDay } from "@/lib/time/format";
import { DAY_MS } from "@/lib/time/units";

/** Something to filter or split by. Its address parameter, command option and filter control all follow from this. */
export type Dimension = {
  label: string;
  /** A player's dimensions describe the present, whenever the message was sent. */
  of: "message" | "player";
  /** Over a message as `db/copy/load-slices.ts` stages it, or over a row of the copy's `players`. */
  sql: string;
  /** A week is given by any of its days, and stands for its Monday. */
  kind: "name" | "number" | "text" | "day" | "week";
  /** Every value, for a name or a number. */
  values?: readonly string[];
  /** The most characters of a text. */
  maxLength?: number;
  /** A player can have several values, so the groups of a split overlap, and do not add up to the whole. */
  overlaps?: boolean;
  /** A value as pages show it. */
  show: (value: string) => string;
};

export const MAX_SEGMENT_NAME_LENGTH = 60;

/** The segment of the players who are in no saved one. */
export const NO_SEGMENT = "none";

const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

const showWeek = (monday: string): string => `Week of ${formatDay(monday)}`;

function stateGroup(by: Grouping): Dimension {
  return {
    label: GROUPING_LABELS[by],
    of: "player",
    sql: `coalesce(${by}, 'missing')`,
    kind: "name",
    values: GROUPS[by],
    show: humanize,
  };
}

const bands = EXPERIENCE_BANDS.toReversed().map(
  ({ id, first }) => `when total_messages >= ${first} then '${id}'`,
);

const DECLARED = {
  chapter: {
    label: "Chapter",
    of: "message",
    sql: `if(logged_chapter in (${CHAPTERS}), logged_chapter, ${UNKNOWN_CHAPTER})`,
    kind: "number",
    values: [...CHAPTERS, UNKNOWN_CHAPTER].map(String),
    show: (value: string): string => chapterLabel(Number(value)),
  },
  cohort: {
    label: "Cohort",
    of: "message",
    sql: `coalesce(assigned_cohort, '${UNASSIGNED_COHORT}')`,
    kind: "text",
    maxLength: MAX_COHORT_LENGTH,
    show: String,
  },
  experience: {
    label: "Experience",
    of: "message",
    sql: `case ${bands.join(" ")} else 'unknown' end`,
    kind: "name",
    values: [...EXPERIENCE_BANDS.map(({ id }) => id), "unknown"],
    show: experienceLabel,
  },
  hour: {
    label: "Hour",
    of: "message",
    sql: "hour(local_hour)",
    kind: "number",
    values: Array.from({ length: 24 }, (_, hour) => String(hour)),
    show: (value: string): string => `${value.padStart(2, "0")}:00`,
  },
  weekday: {
    label: "Weekday",
    of: "message",
    sql: `['${WEEKDAYS.join("', '")}'][isodow(local_hour)]`,
    kind: "name",
    values: WEEKDAYS,
    show: humanize,
  },
  day: { label: "Day", of: "message", sql: "local_hour", kind: "day", show: formatDay },
  week: { label: "Week", of: "message", sql: "date_trunc('week', local_hour)", kind: "week", show: showWeek },
  release: {
    label: "Release",
    of: "message",
    sql: "named_release",
    kind: "text",
    maxLength: MAX_RELEASE_NAME_LENGTH,
    show: String,
  },
  moodThen: {
    label: "Mood then",
    of: "message",
    sql: "coalesce(nullif(recorded_mood, 'missing'), 'unknown')",
    kind: "name",
    values: [...MOODS, "other", "unknown"],
    show: humanize,
  },
  mood: stateGroup("mood"),
  pattern: stateGroup("pattern"),
  timing: stateGroup("timing"),
  vice: stateGroup("vice"),
  emotion: stateGroup("emotion"),
  tension: {
    label: "Tension",
    of: "player",
    sql: "case when highTension then 'high' when tension is not null then 'normal' else 'missing' end",
    kind: "name",
    values: ["high", "normal", "missing"],
    show: (value: string): string => (value === "high" ? `High (above ${HIGH_TENSION})` : humanize(value)),
  },
  safety: {
    label: "Safety",
    of: "player",
    sql: "case when overSafetyLimit then 'over' when negativeShare is not null then 'within' else 'missing' end",
    kind: "name",
    values: ["over", "within", "missing"],
    show: (value: string): string => humanize(value === "missing" ? value : `${value} the limit`),
  },
  joined: {
    label: "Joining week",
    of: "player",
    sql: "date_trunc('week', joinedOn)",
    kind: "week",
    show: showWeek,
  },
  segment: {
    label: "Segment",
    of: "player",
    sql: `unnest(coalesce((select list(name) from segment_members where member = player), ['${NO_SEGMENT}']))`,
    kind: "text",
    maxLength: MAX_SEGMENT_NAME_LENGTH,
    overlaps: true,
    show: (value: string): string => (value === NO_SEGMENT ? "No segment" : value),
  },
} satisfies Record<string, Dimension>;

export type DimensionName = keyof typeof DECLARED;

export const DIMENSIONS: Record<DimensionName, Dimension> = DECLARED;
export const DIMENSION_NAMES = Object.keys(DIMENSIONS) as DimensionName[];

export function dimensionsOf(of: Dimension["of"]): DimensionName[] {
  return DIMENSION_NAMES.filter((name) => DIMENSIONS[name].of === of);
}

/** What a dimension's values look like, for help texts and errors. */
export function describeValues({ kind, values, maxLength }: Dimension): string {
  if (values) return `one of ${values.join(", ")}`;
  return kind === "text" ? `a name of at most ${maxLength} characters` : "a day such as 2026-03-08";
}

/** A value in its one spelling, or undefined if the dimension has no such value. */
export function readValue({ kind, values, maxLength = 0 }: Dimension, text: string): string | undefined {
  if (kind === "text") return [...text].length <= maxLength && !text.includes("\0") ? text : undefined;
  const typed = text.trim().toLowerCase();
  if (values)
    return values.find((value) => value === (kind === "number" ? typed.replace(/^0(?=\d)/, "") : typed));
  const date = new Date(typed);
  if (date.toJSON()?.slice(0, 10) !== typed || typed < "1969") return undefined;
  const daysBack = kind === "week" ? (date.getUTCDay() + 6) % 7 : 0;
  return new Date(date.getTime() - daysBack * DAY_MS).toJSON().slice(0, 10);
}
