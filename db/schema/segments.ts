import { bigint, index, integer, jsonb, text, timestamp, uuid } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";
import type { SegmentRule } from "@/lib/segments/segment";

/** A row never changes. A segment that is defined anew gets another, and the audit trail keeps the old rule. */
export const segments = shadowboard.table("segments", {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  name: text().notNull().unique(),
  /** NULL: its players are listed. */
  rule: jsonb().$type<SegmentRule>(),
  savedBy: text().notNull(),
  savedAt: timestamp({ withTimezone: true }).notNull(),
});

/**
 * The players of a list, and for a rule that a rollout draws on, those who met it last.
 * Writers hold the "assignments" lock, so ids commit in order.
 */
export const listedPlayers = shadowboard.table(
  "listed_players",
  {
    id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
    segmentId: integer()
      .notNull()
      .references(() => segments.id, { onDelete: "cascade" }),
    userId: uuid().notNull(),
  },
  (table) => [index().on(table.segmentId)],
);
