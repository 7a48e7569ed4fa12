import { type SQL, sql } from "drizzle-orm";
import type { Test } from "@/db/copy/ask";
import { UNKNOWN_CHAPTER } from "@/lib/game";

/** The columns of a `PlayerBrief`, over `players`. */
export const BRIEF: SQL = sql`userId as id, cohort,
  if(hasState, {chapter: nullif(chapter, ${UNKNOWN_CHAPTER}), mood: mood, pattern: pattern, composite: composite,
                tension: tension, negativeShare: negativeShare, damaged: damaged, archived: archived}, null) as state`;

export function isOneOf(keys: number[]): Test {
  return { keys: ["player"], sql: sql`player in (select unnest(${JSON.stringify(keys)}::integer[]))` };
}
