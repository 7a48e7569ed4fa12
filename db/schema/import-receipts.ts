import { bigint, jsonb, text, timestamp } from "drizzle-orm/pg-core";
import { shadowboard } from "@/db/namespace";
import type { RowOutcome } from "@/lib/transfer/summary";
import type { Importable } from "@/lib/transfer/tables";

export const importReceipts = shadowboard.table("import_receipts", {
  id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
  at: timestamp({ withTimezone: true }).notNull().defaultNow(),
  actor: text().notNull(),
  table: text("game_table").$type<Importable>().notNull(),
  fileName: text().notNull(),
  /** SHA-256 of the file. */
  digest: text().notNull(),
  outcomes: jsonb().$type<Record<RowOutcome, number>>().notNull(),
});
