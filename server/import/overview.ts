import { listReceipts } from "@/db/import/receipts";
import type { Receipt } from "@/lib/transfer/summary";
import { TABLES, type Table } from "@/lib/transfer/tables";
import type { Context } from "@/server/context";
import { importRefusal } from "@/server/import/permission";

const RECEIPTS_SHOWN = 50;

type ImportOverview = { answer: string; tables: Table[]; refusal: string | null; receipts: Receipt[] };

function answerFor(tables: Table[]): string {
  if (tables.length === 0) return "The demo can be exported, but takes no imports.";
  return tables.length < TABLES.length
    ? "The game's database can be exported, and takes assignments through the rollout rules."
    : "Exports of the game's three tables give the whole dashboard, with no database credentials.";
}

/** What this database takes, why it takes no more, and what it has taken. */
export async function importOverview(context: Context): Promise<ImportOverview> {
  const refusals = await Promise.all(TABLES.map((table) => importRefusal(context, table)));
  const tables = TABLES.filter((_, index) => !refusals[index]);
  return {
    answer: answerFor(tables),
    tables,
    refusal: refusals.find(Boolean) ?? null,
    receipts: await context.db.read("list receipts", (tx) => listReceipts(tx, RECEIPTS_SHOWN)),
  };
}
