import { bigint, boolean, doublePrecision, index, integer, text, timestamp, uuid } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";

/** Values that the game sent. A row never changes. Writers hold the "signals" lock, so ids commit in order. */
export const signals = shadowboard.table(
  "signals",
  {
    id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
    name: text().notNull(),
    value: doublePrecision().notNull(),
    at: timestamp({ withTimezone: true }).notNull(),
    /** NULL: the value is about the whole game. */
    userId: uuid(),
  },
  (table) => [index().on(table.name, table.at), index().on(table.userId)],
);

/** Paces the batches that all instances take. */
export const signalIntake = shadowboard.table("signal_intake", {
  singleton: boolean().primaryKey().default(true),
  /** What has arrived in this minute. */
  minute: timestamp({ withTimezone: true }).notNull(),
  batches: integer().notNull(),
  rows: integer().notNull(),
  /** Until `dueAt`, signals after this id do not raise the revision. */
  shownThrough: bigint({ mode: "number" }),
  dueAt: timestamp({ withTimezone: true }).notNull(),
});
