import {
  bigint,
  boolean,
  doublePrecision,
  foreignKey,
  integer,
  json,
  jsonb,
  primaryKey,
  text,
  timestamp,
} from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";
import type { Measurements } from "@/lib/rollouts/results";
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
    measurements: json().$type<Measurements>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.phase, table.attempt] }),
    foreignKey({ columns: [table.phase, table.attempt], foreignColumns: [rollouts.phase, rollouts.attempt] }),
  ],
);
