import { bigint, integer, jsonb, primaryKey, text } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";
import type { Schedule } from "@/lib/schedules/schedule";

/** Each schedule as it stands; its changes are audit entries. It may belong to a rollout of the game's, which has no row. */
export const schedules = shadowboard.table(
  "schedules",
  {
    phase: integer().notNull(),
    attempt: integer().notNull(),
    version: integer().notNull(),
    past: jsonb().$type<Schedule["past"]>().notNull(),
    pending: jsonb().$type<Schedule["pending"]>().notNull(),
    setBy: text().notNull(),
    setAt: bigint({ mode: "number" }).notNull(),
    reason: text().notNull(),
    waiver: jsonb().$type<Schedule["waiver"]>(),
    shareSince: bigint({ mode: "number" }),
    stopped: text(),
    approvedBy: text(),
    notBefore: bigint({ mode: "number" }),
    announcedFor: bigint({ mode: "number" }),
    hold: jsonb().$type<Schedule["hold"]>(),
  },
  (table) => [primaryKey({ columns: [table.phase, table.attempt] })],
);
