import { CODES, FIELD_BITS, TRACKED, type Tracked } from "@/lib/journeys/state-history";
import { chapterLabel, experienceLabel, humanize } from "@/lib/labels";
import { formatDay } from "@/lib/time/format";

const NO_HISTORY = "none";

/** `sql` is over a row of `sample`, and reads nothing that happened after the assignment. */
type Grouping = {
  label: string;
  sql: string;
  show: (value: string) => string;
  /** `sql` gives a list, as a player can be in several groups. */
  overlaps?: boolean;
};

function ofEarlierPlay(label: string, sql: string, show: Grouping["show"]): Grouping {
  return {
    label,
    sql: `coalesce((${sql})::varchar, '${NO_HISTORY}')`,
    show: (value: string): string => (value === NO_HISTORY ? "No earlier message" : show(value)),
  };
}

/** As the state history last recorded it. */
function ofEarlierState(label: string, field: keyof Tracked): Grouping {
  const place = `(earlierState >> ${FIELD_BITS * TRACKED.indexOf(field)} & ${2 ** FIELD_BITS - 1})`;
  return {
    label,
    sql: `coalesce(['${CODES[field].join("', '")}'][${place} + 1], 'missing')`,
    show: humanize,
  };
}

const DECLARED = {
  chapter: ofEarlierPlay("Chapter", "earlierChapter", (value) => chapterLabel(Number(value))),
  experience: ofEarlierPlay("Experience", "earlierExperience", experienceLabel),
  activity: ofEarlierPlay(
    "Days active in the 14 before",
    "case when earlierDays >= 8 then '8–14' when earlierDays >= 3 then '3–7' when hasHistory then '0–2' end",
    String,
  ),
  week: {
    label: "Week of assignment",
    sql: "coalesce(date_trunc('week', joinedOn)::date::varchar, '')",
    show: (monday: string): string => (monday ? `Week of ${formatDay(monday)}` : "Unknown"),
  },
  mood: ofEarlierState("Mood", "mood"),
  pattern: ofEarlierState("Engagement", "pattern"),
  tension: ofEarlierState("Tension", "tension"),
  segment: { label: "Segment", sql: "coalesce(segments, [])", show: String, overlaps: true },
} satisfies Record<string, Grouping>;

export type GroupingName = keyof typeof DECLARED;

/** What a rollout's results are split by. */
export const GROUPINGS: Record<GroupingName, Grouping> = DECLARED;
export const GROUPING_NAMES = Object.keys(GROUPINGS) as GroupingName[];

export function describeGroup({ by, value }: { by: GroupingName; value: string }): string {
  const { label, show } = GROUPINGS[by];
  return value === NO_HISTORY && by !== "segment"
    ? "no earlier message"
    : `${label.toLowerCase()} “${show(value)}”`;
}
