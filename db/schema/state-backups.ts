import { bigint, index, integer, jsonb, text, timestamp, uuid } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";

/** Each state as it was before a reset or a restore replaced it. */
export const stateBackups = shadowboard.table(
  "state_backups",
  {
    id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
    userId: uuid().notNull(),
    at: timestamp({ withTimezone: true }).notNull().defaultNow(),
    actor: text().notNull(),
    reason: text().notNull(),
    version: integer().notNull(),
    document: jsonb().notNull(),
  },
  (table) => [index().on(table.userId, table.id)],
);
