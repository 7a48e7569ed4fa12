import { text, timestamp, uuid } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";

// Writers of both tables hold the "assignments" lock.

/** Players whom the game no longer holds. Our rows about them are hidden until they return or are erased. */
export const vanishedPlayers = shadowboard.table("vanished_players", {
  userId: uuid().primaryKey(),
  vanishedAt: timestamp({ withTimezone: true }).notNull(),
  /** "held": part of a mass vanishing, and not erased until an admin has confirmed it. */
  erasure: text({ enum: ["scheduled", "held", "confirmed"] }).notNull(),
  /** A restore fills one table after another, so the row stays for a while after the player's first row is back. */
  returnedAt: timestamp({ withTimezone: true }),
});

/** Players last seen in the log alone. Pruning takes their last row, which is no deletion. */
export const logOnlyPlayers = shadowboard.table("log_only_players", {
  userId: uuid().primaryKey(),
  lastMessageAt: timestamp({ withTimezone: true }).notNull(),
});
