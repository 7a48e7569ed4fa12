import { integer, jsonb, text, timestamp } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";

/** A row is never edited, only withdrawn. */
export const releases = shadowboard.table("releases", {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  name: text().notNull(),
  /** When it began to score messages. */
  at: timestamp({ withTimezone: true }).notNull(),
  description: text().notNull(),
  /** The scenario that it came from, with its name, as it stood then. */
  source: jsonb(),
  author: text().notNull(),
  withdrawnAt: timestamp({ withTimezone: true }),
});
