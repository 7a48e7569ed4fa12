import { bigserial, integer, jsonb, numeric, pgTable, timestamp, uuid, varchar } from "drizzle-orm/pg-core";

// The game owns these tables. They stay out of `db/schema`, so that our migrations never touch them.

export const states = pgTable("bayesian_states", {
  userId: uuid().primaryKey(),
  stateJson: jsonb().notNull().default({}),
  version: integer().notNull().default(1),
  createdAt: timestamp({ withTimezone: true }).notNull().defaultNow(),
  updatedAt: timestamp({ withTimezone: true }).notNull().defaultNow(),
});

export const shadowLog = pgTable("bayesian_shadow_log", {
  id: bigserial({ mode: "number" }).primaryKey(),
  userId: uuid().notNull(),
  messageId: uuid(),
  timestamp: timestamp({ withTimezone: true }).notNull().defaultNow(),
  detIntimacy: numeric({ mode: "number" }),
  detPassion: numeric({ mode: "number" }),
  detTrust: numeric({ mode: "number" }),
  detSecureness: numeric({ mode: "number" }),
  detComposite: numeric({ mode: "number" }),
  bayIntimacy: numeric({ mode: "number" }),
  bayPassion: numeric({ mode: "number" }),
  bayTrust: numeric({ mode: "number" }),
  baySecureness: numeric({ mode: "number" }),
  bayComposite: numeric({ mode: "number" }),
  intimacyDivergence: numeric({ mode: "number" }),
  passionDivergence: numeric({ mode: "number" }),
  trustDivergence: numeric({ mode: "number" }),
  securenessDivergence: numeric({ mode: "number" }),
  compositeDivergence: numeric({ mode: "number" }),
  chapter: integer(),
  totalMessages: integer(),
  bayesianLatencyMs: numeric({ mode: "number" }),
});

export const assignments = pgTable("bayesian_ab_assignments", {
  userId: uuid().primaryKey(),
  cohort: varchar({ length: 20 }).notNull(),
  assignedAt: timestamp({ withTimezone: true }).notNull().defaultNow(),
  phase: integer().notNull().default(2),
});
