import { sql } from "drizzle-orm";
import {
  boolean,
  check,
  index,
  integer,
  jsonb,
  smallint,
  text,
  timestamp,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";
import type { Rating } from "@/lib/reviews/score";

// Rows are never updated. A case that nobody has rated is not yet evidence, and may be dropped from the queue.

/** A player's chapter as it stood when it was queued. Writers hold the "reviews" lock. */
export const reviewCases = shadowboard.table(
  "review_cases",
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    userId: uuid().notNull(),
    chapter: smallint().notNull(),
    queuedAt: timestamp({ withTimezone: true }).notNull(),
    /** A `CaseFacts`. */
    facts: jsonb().notNull(),
    /** `FrozenMessage`s in time order. */
    messages: jsonb().notNull(),
    /** NULL: the player had no state. */
    state: jsonb(),
  },
  (table) => [index().on(table.userId)],
);

/** Why a case is in the queue. The ids of random picks are the order of the draw. */
export const reviewPicks = shadowboard.table(
  "review_picks",
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    caseId: integer()
      .notNull()
      .references(() => reviewCases.id, { onDelete: "cascade" }),
    reason: text({ enum: ["threshold", "divergence", "random"] }).notNull(),
  },
  (table) => [unique().on(table.caseId, table.reason)],
);

/** A reviewer's standing rating of a case is their latest. */
export const reviewRatings = shadowboard.table(
  "review_ratings",
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    caseId: integer()
      .notNull()
      .references(() => reviewCases.id, { onDelete: "cascade" }),
    reviewerId: text().notNull(),
    reviewer: text().notNull(),
    lead: boolean().notNull(),
    rating: smallint().$type<Rating>().notNull(),
    comment: text().notNull(),
    at: timestamp({ withTimezone: true }).notNull(),
  },
  (table) => [index().on(table.caseId), check("rating_range", sql`${table.rating} between 1 and 3`)],
);

export const reviewRetirements = shadowboard.table("review_retirements", {
  caseId: integer()
    .primaryKey()
    .references(() => reviewCases.id, { onDelete: "cascade" }),
  correction: text({ enum: ["changed", "removed", "added"] }).notNull(),
  at: timestamp({ withTimezone: true }).notNull(),
});
