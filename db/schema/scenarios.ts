import { integer, json, text, timestamp } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";
import type { Prediction } from "@/lib/tuning/saved";
import type { Scenario } from "@/lib/tuning/scenario";

/** Never edited, and only marked when removed, so that a release can always show what was predicted for it. */
export const scenarios = shadowboard.table("scenarios", {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  name: text().notNull(),
  scenario: json().$type<Scenario>().notNull(),
  predicted: json().$type<Prediction>().notNull(),
  author: text().notNull(),
  savedAt: timestamp({ withTimezone: true }).notNull(),
  removedAt: timestamp({ withTimezone: true }),
});
