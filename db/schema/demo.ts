import { bigint, boolean, index, jsonb, uuid } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";
import type { Player } from "@/lib/demo/player";

/** The simulated game's own memory of its players. One whose row is erased never plays again. */
export const demoPlayers = shadowboard.table(
  "demo_players",
  {
    userId: uuid().primaryKey(),
    nextAt: bigint({ mode: "number" }),
    progress: jsonb().$type<Omit<Player, "userId" | "nextAt">>().notNull(),
  },
  (table) => [index().on(table.nextAt)],
);

export const demoClock = shadowboard.table("demo_clock", {
  singleton: boolean().primaryKey().default(true),
  /** Epoch milliseconds. */
  launchedAt: bigint({ mode: "number" }).notNull(),
  /** Milliseconds since the launch. */
  playedUntil: bigint({ mode: "number" }).notNull(),
});
