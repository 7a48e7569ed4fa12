import {
  bigint,
  boolean,
  doublePrecision,
  foreignKey,
  index,
  integer,
  json,
  jsonb,
  primaryKey,
  text,
  timestamp,
  uuid,
} from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";
import type { Criteria } from "@/lib/rollouts/criteria";
import type { StoredMeasurements } from "@/lib/rollouts/measurement/stored";
import type { OutcomeDefinition } from "@/lib/rollouts/outcomes";
import type { Eligibility, Rollout, Split } from "@/lib/rollouts/rollout";

/** Each rollout as it stands; its steps are audit entries. One that the game began has no row until its first step. */
export const rollouts = shadowboard.table(
  "rollouts",
  {
    phase: integer().notNull(),
    attempt: integer().notNull(),
    version: integer().notNull(),
    origin: text().$type<Rollout["origin"]>().notNull(),
    status: text().$type<Rollout["status"]>().notNull(),
    hypothesis: text().notNull(),
    salt: text().notNull(),
    splits: jsonb().$type<Split[]>().notNull(),
    eligibility: jsonb().$type<Eligibility>().notNull(),
    percentage: doublePrecision().notNull(),
    autoRollback: boolean().notNull(),
    released: jsonb().$type<Rollout["released"]>().notNull().default([]),
    criteria: jsonb().$type<Criteria>(),
    criteriaChangedAt: doublePrecision(),
    startedAt: timestamp({ withTimezone: true }),
    endedAt: timestamp({ withTimezone: true }),
    afterEntry: bigint({ mode: "number" }).notNull(),
    lastEntry: bigint({ mode: "number" }),
  },
  (table) => [primaryKey({ columns: [table.phase, table.attempt] })],
);

/** Written once after a rollout has ended, and kept beyond the log's 90 days. */
export const frozenResults = shadowboard.table(
  "frozen_results",
  {
    phase: integer().notNull(),
    attempt: integer().notNull(),
    frozenAt: timestamp({ withTimezone: true }).notNull().defaultNow(),
    /** Not jsonb, which would put the keys in another order. */
    measurements: json().$type<StoredMeasurements>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.phase, table.attempt] }),
    foreignKey({ columns: [table.phase, table.attempt], foreignColumns: [rollouts.phase, rollouts.attempt] }),
  ],
);

/** The team's own outcomes. A row never changes, so a name has one meaning while it exists. */
export const outcomes = shadowboard.table("outcomes", {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  name: text().notNull().unique(),
  definition: jsonb().$type<OutcomeDefinition>().notNull(),
});

/** Written once, when a rollout is first seen under way. */
export const rolloutPlans = shadowboard.table(
  "rollout_plans",
  {
    phase: integer().notNull(),
    attempt: integer().notNull(),
    /** The sample that its intervals are tuned to. */
    players: integer().notNull(),
    /** Where the log then began, in epoch milliseconds. Its activity is kept from there. */
    coveredFrom: doublePrecision().notNull(),
  },
  (table) => [primaryKey({ columns: [table.phase, table.attempt] })],
);

/** See `db/rollouts/kept-activity.ts`. Writers hold the "assignments" lock, so ids commit in order. */
export const keptActivity = shadowboard.table(
  "kept_activity",
  {
    id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
    phase: integer().notNull(),
    attempt: integer().notNull(),
    userId: uuid().notNull(),
    daysIn: integer().notNull(),
    isEarlier: boolean().notNull(),
    chapter: integer().notNull(),
    experience: text().notNull(),
    /** Excluded messages count here alone. */
    logged: integer().notNull(),
    messages: integer().notNull(),
    sessions: integer().notNull(),
    /** Epoch microseconds. */
    firstStamp: bigint({ mode: "number" }).notNull(),
    lastStamp: bigint({ mode: "number" }).notNull(),
    firstOpening: bigint({ mode: "number" }),
  },
  (table) => [index().on(table.userId)],
);
