import { index, integer, text, timestamp, uuid } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";

/** Leaves out a stretch of time, or with none, its players. A row is never edited, only withdrawn. */
export const exclusions = shadowboard.table("exclusions", {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  startsAt: timestamp({ withTimezone: true }),
  endsAt: timestamp({ withTimezone: true }),
  reason: text().notNull(),
  author: text().notNull(),
  addedAt: timestamp({ withTimezone: true }).notNull(),
  withdrawnAt: timestamp({ withTimezone: true }),
});

export const excludedPlayers = shadowboard.table(
  "excluded_players",
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    exclusionId: integer()
      .notNull()
      .references(() => exclusions.id),
    userId: uuid().notNull(),
  },
  (table) => [index().on(table.exclusionId), index().on(table.userId)],
);
