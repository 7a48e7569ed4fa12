import { boolean, doublePrecision, integer, smallint, text, timestamp, uuid } from "drizzle-orm/pg-core";
import { bytea, shadowboard } from "@/db/namespace";

// Everything here is disposable: `sync --rebuild` makes it again from the game's tables.
// Times that bound slices are epoch milliseconds.

/** Gives each player a small integer key, which is how slices name them. */
export const players = shadowboard.table("players", {
  key: integer().primaryKey().generatedAlwaysAsIdentity(),
  userId: uuid().notNull().unique(),
});

/** How far the sync of the log has come. */
export const logSync = shadowboard.table("log_sync", {
  singleton: boolean().primaryKey().default(true),
  format: smallint().notNull(),
  /** An int8multirange: the log ids, gaps included, that no sync has seen yet. NULL before the first audit. */
  unseenIds: text(),
  /** Drawn anew at each change, so that not even a restored backup can bring an old one back with other data. */
  revision: uuid().notNull().defaultRandom(),
  syncedAt: timestamp({ withTimezone: true }),
  failure: text(),
  /** Names the last transaction before which nothing went unnoticed. */
  checkedThrough: text(),
});

/** One stretch of the log's rows, as a Parquet file. */
export const logSlices = shadowboard.table("log_slices", {
  /** New with every build, so a copy can tell whether it holds this very slice. */
  id: uuid().primaryKey().defaultRandom(),
  start: doublePrecision().notNull().unique(),
  end: doublePrecision().notNull(),
  messages: integer().notNull(),
  oldestAt: doublePrecision().notNull(),
  newestAt: doublePrecision().notNull(),
  checksum: doublePrecision().notNull(),
  parquet: bytea().notNull(),
});

/** The work queue: moments whose slice must be built again. It makes a killed sync resumable. */
export const staleSlices = shadowboard.table("stale_slices", { at: doublePrecision().primaryKey() });
