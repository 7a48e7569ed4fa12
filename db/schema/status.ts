import { boolean, integer, text, timestamp } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";
import { POST_DAYS } from "@/lib/status/weekly-post";

/** Has its one row while the status is posted weekly. */
export const weeklyPost = shadowboard.table("weekly_post", {
  singleton: boolean().primaryKey().default(true),
  day: text({ enum: POST_DAYS }).notNull(),
  dueAt: timestamp({ withTimezone: true }).notNull(),
  attempts: integer().notNull().default(0),
  postedAt: timestamp({ withTimezone: true }),
  failure: text(),
});
