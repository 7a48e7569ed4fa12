import { bigint, doublePrecision, index, jsonb, smallint, text, timestamp, uuid } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";
import type { Limits } from "@/lib/gates/limits";

// All three tables are append-only.

export const limitRevisions = shadowboard.table("limit_revisions", {
  id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
  at: timestamp({ withTimezone: true }).notNull(),
  actor: text().notNull(),
  reason: text().notNull(),
  limits: jsonb().$type<Limits>().notNull(),
});

/** What people recorded for the criteria that cannot be measured. The newest entry of each stands. */
export const gateEntries = shadowboard.table("gate_entries", {
  id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
  at: timestamp({ withTimezone: true }).notNull(),
  actor: text().notNull(),
  criterion: text().notNull(),
  /** A share, or 1 for yes and 0 for no. Null withdraws the entry before it. */
  value: doublePrecision(),
  note: text().notNull(),
});

export const decisionRecords = shadowboard.table(
  "decision_records",
  {
    id: uuid().primaryKey(),
    gate: smallint().notNull(),
    signedAt: timestamp({ withTimezone: true }).notNull(),
    /** JSON, kept as text because the digest is of these very bytes. */
    document: text().notNull(),
    digest: text().notNull(),
  },
  (table) => [index().on(table.gate, table.signedAt)],
);
