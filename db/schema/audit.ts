import { bigint, index, jsonb, text, timestamp } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";

export const auditEntries = shadowboard.table(
  "audit_entries",
  {
    id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
    at: timestamp({ withTimezone: true }).notNull().defaultNow(),
    actor: text().notNull(),
    /** Such as "rollout.ramp". */
    action: text().notNull(),
    /** Such as "rollout:2" or "player:<uuid>". */
    subject: text().notNull(),
    reason: text().notNull(),
    before: jsonb(),
    after: jsonb(),
    idempotencyKey: text().unique(),
  },
  (table) => [index().on(table.subject, table.id)],
);
