import { bigint, index, integer, text, timestamp, uuid } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";

/**
 * Every cohort that each player has had. The one in force at a time is the latest entry (by id) that had
 * taken effect by then. Writers hold the "assignments" lock, so ids commit in order.
 */
export const assignmentHistory = shadowboard.table(
  "assignment_history",
  {
    id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
    userId: uuid().notNull(),
    /** NULL: the assignment was removed. */
    cohort: text(),
    phase: integer().notNull(),
    effectiveAt: timestamp({ withTimezone: true }).notNull(),
    /** The game table's `assigned_at` after this change. It tells whether a later change came with its own time. */
    assignedAt: timestamp({ withTimezone: true }),
    recordedAt: timestamp({ withTimezone: true }).notNull().defaultNow(),
    source: text({ enum: ["game", "enrolment", "manual", "rollback", "conclusion"] }).notNull(),
  },
  (table) => [index().on(table.userId, table.id)],
);
