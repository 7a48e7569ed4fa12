import { integer, jsonb, pgTable, timestamp, uuid, varchar } from "drizzle-orm/pg-core";

// The game owns these tables. They stay out of `db/schema`, so that our migrations never touch them.

export const states = pgTable("bayesian_states", {
  userId: uuid().primaryKey(),
  stateJson: jsonb().notNull().default({}),
  version: integer().notNull().default(1),
  createdAt: timestamp({ withTimezone: true }).notNull().defaultNow(),
  updatedAt: timestamp({ withTimezone: true }).notNull().defaultNow(),
});

export const assignments = pgTable("bayesian_ab_assignments", {
  userId: uuid().primaryKey(),
  cohort: varchar({ length: 20 }).notNull(),
  assignedAt: timestamp({ withTimezone: true }).notNull().defaultNow(),
  phase: integer().notNull().default(2),
});
