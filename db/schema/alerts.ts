import { sql } from "drizzle-orm";
import { bigint, boolean, integer, jsonb, text, timestamp, uniqueIndex } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";
import type { Evaluation } from "@/lib/alerts/alert";
import type { RuleDefinition } from "@/lib/alerts/rule";

/** One row for each time that a condition held, from its firing to its recovery. */
export const alerts = shadowboard.table(
  "alerts",
  {
    id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
    condition: text().notNull(),
    level: text({ enum: ["critical", "warning", "notice"] }).notNull(),
    title: text().notNull(),
    detail: text().notNull(),
    href: text().notNull(),
    firedAt: timestamp({ withTimezone: true }).notNull(),
    recoveredAt: timestamp({ withTimezone: true }),
    recovery: text(),
    /** A limit that it was judged by changed while it fired. */
    limitChanged: boolean().notNull().default(false),
  },
  (table) => [uniqueIndex().on(table.condition).where(sql`${table.recoveredAt} is null`)],
);

/** A row never changes. A rule that is changed gets another, and the audit trail keeps both. */
export const alertRules = shadowboard.table("alert_rules", {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  definition: jsonb().$type<RuleDefinition>().notNull(),
});

/** Each condition's latest silence. The audit trail keeps the earlier ones. */
export const alertSilences = shadowboard.table("alert_silences", {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  condition: text().notNull().unique(),
  until: timestamp({ withTimezone: true }).notNull(),
  reason: text().notNull(),
  author: text().notNull(),
});

/** The latest check of every condition. */
export const alertCheck = shadowboard.table("alert_check", {
  singleton: boolean().primaryKey().default(true),
  at: timestamp({ withTimezone: true }).notNull(),
  readings: jsonb().$type<Evaluation[]>().notNull(),
});

export const alertWebhook = shadowboard.table("alert_webhook", {
  singleton: boolean().primaryKey().default(true),
  url: text().notNull(),
});

/** The outbox. A message is queued in the transaction that fires or ends its alert. */
export const alertMessages = shadowboard.table(
  "alert_messages",
  {
    id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
    alertId: bigint({ mode: "number" })
      .notNull()
      .references(() => alerts.id),
    event: text({ enum: ["firing", "recovery"] }).notNull(),
    /** The present receiver has not heard it, so an alert that still fires is announced anew. */
    superseded: boolean().notNull().default(false),
    state: text({ enum: ["pending", "delivered", "abandoned"] })
      .notNull()
      .default("pending"),
    attempts: integer().notNull().default(0),
    dueAt: timestamp({ withTimezone: true }).notNull(),
    failure: text(),
  },
  (table) => [uniqueIndex().on(table.alertId, table.event).where(sql`not ${table.superseded}`)],
);
