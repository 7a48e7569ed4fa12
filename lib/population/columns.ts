import { STATE_METRICS } from "@/lib/game";
import { GROUPINGS } from "@/lib/population/groups";
import { MEASURES } from "@/lib/population/measures";
import { recordOf } from "@/lib/records";
import {
  ENGAGEMENT_PATTERNS,
  MOODS,
  PLAYER_EMOTIONS,
  SURPRISE_TIERS,
  TIMINGS,
  VICES,
} from "@/lib/state/vocabulary";

/** Raise this with any change to the columns or their meaning, and the next sync reads every document again. */
export const STATE_FORMAT = 4;

function named<Prefix extends string, Name extends string | number>(
  prefix: Prefix,
  names: readonly Name[],
): `${Prefix}_${Name}`[] {
  return names.map((name) => `${prefix}_${name}` as const);
}

/** Each set adds up to 1, in the order of its vocabulary. */
export const SHARE_COLUMNS = {
  mood: named("mood", MOODS),
  pattern: named("pattern", ENGAGEMENT_PATTERNS),
  timing: named("timing", TIMINGS),
  vice: named("vice", VICES),
  emotion: named("emotion", PLAYER_EMOTIONS),
};

export const FLAGS = ["highTension", "overSafetyLimit", "damaged", "newerSchema", "archived"] as const;
export type Flag = (typeof FLAGS)[number];

/**
 * A state in brief, with each column's type in the copy. NULL stands where the document has no usable value.
 * A metric's own column is its posterior mean, on 0–100. What is only ever averaged keeps seven digits.
 */
export const STATE_COLUMNS = {
  ...recordOf([...MEASURES, "negativeShare", "createdAt", "updatedAt"] as const, () => "double"),
  ...recordOf([...named("alpha", STATE_METRICS), ...named("beta", STATE_METRICS)], () => "double"),
  ...recordOf([...Object.values(SHARE_COLUMNS).flat(), ...named("sd", STATE_METRICS)], () => "float"),
  ...recordOf(["chapter", ...named("tier", SURPRISE_TIERS)] as const, () => "tinyint"),
  ...recordOf(FLAGS, () => "boolean"),
  ...recordOf(GROUPINGS, () => "varchar"),
  bytes: "integer",
};

export type StateSummary = Record<keyof typeof STATE_COLUMNS, number | string | boolean | null>;

const TYPED_COLUMNS = Object.entries(STATE_COLUMNS) as [keyof StateSummary, string][];

/** The values in the order of `STATE_COLUMNS`, with spaces between them. */
export function summaryLine(summary: StateSummary): string {
  const values = TYPED_COLUMNS.map(([name, type]) => {
    const value = summary[name];
    if (typeof value !== "number") return value;
    return Number.isNaN(value) ? null : type === "float" ? Math.round(value * 1e7) / 1e7 : value;
  });
  return values.join(" ");
}
