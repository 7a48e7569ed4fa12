import {
  bigint,
  doublePrecision,
  integer,
  primaryKey,
  smallint,
  text,
  timestamp,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import { bytea, shadowboard } from "@/db/namespace";

// Everything here is disposable: `sync --rebuild` makes it again from the game's tables.
// Times that bound slices are epoch milliseconds.

/** Gives each player a small integer key, which is how packed summaries name them. */
export const players = shadowboard.table("players", {
  key: integer().primaryKey().generatedAlwaysAsIdentity(),
  userId: uuid().notNull().unique(),
});

/** How far the sync has come. Kept by zone, so that a command in another zone does not disturb a server. */
export const syncStates = shadowboard.table("sync_states", {
  timeZone: text().primaryKey(),
  format: smallint().notNull(),
  /** An int8multirange: the log ids, gaps included, that no sync has seen yet. */
  unseenIds: text().notNull().default("{}"),
  historyId: bigint({ mode: "number" }).notNull().default(0),
  revision: bigint({ mode: "number" }).notNull().default(0),
  usedAt: timestamp({ withTimezone: true }).notNull().defaultNow(),
  syncedAt: timestamp({ withTimezone: true }),
  failure: text(),
  /** Names the last transaction before which nothing went unnoticed. */
  quietSeal: text(),
});

export const slices = shadowboard.table(
  "slices",
  {
    /** New with every build, so a cached part can never be out of date. */
    id: uuid().primaryKey().defaultRandom(),
    timeZone: text()
      .notNull()
      .references(() => syncStates.timeZone, { onDelete: "cascade" }),
    start: doublePrecision().notNull(),
    end: doublePrecision().notNull(),
    cohorts: text().array().notNull(),
    messages: integer().notNull(),
    playerSlots: integer().notNull(),
    oldestAt: doublePrecision().notNull(),
    newestAt: doublePrecision().notNull(),
    checksum: doublePrecision().notNull(),
  },
  (table) => [unique().on(table.timeZone, table.start)],
);

export const sliceParts = shadowboard.table(
  "slice_parts",
  {
    sliceId: uuid()
      .notNull()
      .references(() => slices.id, { onDelete: "cascade" }),
    name: text().notNull(),
    packed: bytea().notNull(),
  },
  (table) => [primaryKey({ columns: [table.sliceId, table.name] })],
);

/** The work queue: moments whose slice must be built again. It makes a killed sync resumable. */
export const staleMoments = shadowboard.table(
  "stale_moments",
  {
    timeZone: text()
      .notNull()
      .references(() => syncStates.timeZone, { onDelete: "cascade" }),
    at: doublePrecision().notNull(),
  },
  (table) => [primaryKey({ columns: [table.timeZone, table.at] })],
);
