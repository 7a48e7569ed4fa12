import { bigint, boolean, integer, jsonb, smallint, text, timestamp, uuid } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";
import type { SnapshotCell } from "@/lib/population/snapshot";

/** Disposable: one `StateSummary`, as a line of text, for each row of the game's states. */
export const stateSummaries = shadowboard.table("state_summaries", {
  userId: uuid().primaryKey(),
  key: integer().notNull(),
  /** The `xmin` of the game's row, which changes with every write, whatever that does to `updated_at`. */
  rowVersion: bigint({ mode: "number" }).notNull(),
  format: smallint().notNull(),
  /** Drawn anew at each write. Writers hold the "sync" lock, so revisions commit in order. */
  revision: bigint({ mode: "number" }).notNull().unique().generatedByDefaultAsIdentity(),
  summary: text().notNull(),
});

/** No row: the states have never been read in full. */
export const stateSync = shadowboard.table("state_sync", {
  singleton: boolean().primaryKey().default(true),
  lookedAt: timestamp({ withTimezone: true }).notNull(),
  /** Only a full audit removes summaries. */
  auditedAt: timestamp({ withTimezone: true }).notNull(),
});

/** Evidence: the active players at a moment, of which the game keeps no history. A day's last one stands. */
export const populationSnapshots = shadowboard.table("population_snapshots", {
  id: integer().primaryKey().generatedAlwaysAsIdentity(),
  takenAt: timestamp({ withTimezone: true }).notNull(),
  cells: jsonb().$type<SnapshotCell[]>().notNull(),
});

/** Evidence: each player's changes of state, oldest first, packed as `lib/journeys/state-history.ts` says. */
export const stateHistories = shadowboard.table("state_histories", {
  userId: uuid().primaryKey(),
  /** Drawn anew at each write. Writers hold the "sync" lock, so revisions commit in order. */
  revision: bigint({ mode: "number" }).notNull().unique().generatedByDefaultAsIdentity(),
  changes: bigint({ mode: "bigint" }).array().notNull(),
});
