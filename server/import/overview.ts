import { listReceipts } from "@/db/import/receipts";
import type { Receipt } from "@/lib/transfer/summary";
import { IMPORTABLES, type Importable } from "@/lib/transfer/tables";
import type { Context } from "@/server/context";
import { importRefusal } from "@/server/import/permission";

const RECEIPTS_SHOWN = 50;

type ImportOverview = { answer: string; tables: Importable[]; refusal: string | null; receipts: Receipt[] };

function answerFor(tables: Importable[]): string {
  if (!tables.includes("assignments")) return "The demo can be exported, and takes only signals.";
  return tables.length < IMPORTABLES.length
    ? "The game's database can be exported, and takes signals, and assignments through the rollout rules."
    : "Exports of the game's three tables give the whole dashboard, with no database credentials.";
}

/** What this database takes, why it takes no more, and what it has taken. */
export async function importOverview(context: Context): Promise<ImportOverview> {
  const refusals = await Promise.all(IMPORTABLES.map((table) => importRefusal(context, table)));
  const tables = IMPORTABLES.filter((_, index) => !refusals[index]);
  return {
    answer: answerFor(tables),
    tables,
    refusal: refusals.find(Boolean) ?? null,
    receipts: await context.db.read("list receipts", (tx) => listReceipts(tx, RECEIPTS_SHOWN)),
  };
}
