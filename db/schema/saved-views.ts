import { integer, text, timestamp } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";

export const savedViews = shadowboard.table("saved_views", {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  name: text().notNull().unique(),
  /** The address of a view of `/explore`. It holds dimensions' values, and never a player's id. */
  href: text().notNull(),
  author: text().notNull(),
  savedAt: timestamp({ withTimezone: true }).notNull(),
});
