import { boolean, index, integer, primaryKey, text, timestamp, uuid } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";

export const notes = shadowboard.table(
  "notes",
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    /** NULL: the note is about the whole game. */
    userId: uuid(),
  },
  (table) => [index().on(table.userId)],
);

/** Append-only, unless an admin removes the text. A note reads as its highest revision. */
export const noteRevisions = shadowboard.table(
  "note_revisions",
  {
    noteId: integer()
      .notNull()
      .references(() => notes.id, { onDelete: "cascade" }),
    revision: integer().notNull(),
    text: text().notNull(),
    /** The moment that the note is about. */
    at: timestamp({ withTimezone: true }).notNull(),
    withdrawn: boolean().notNull(),
    author: text().notNull(),
    writtenAt: timestamp({ withTimezone: true }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.noteId, table.revision] })],
);
