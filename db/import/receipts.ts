import { desc, eq } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { importReceipts } from "@/db/schema/import-receipts";
import type { Receipt } from "@/lib/transfer/summary";

export async function recordReceipt(tx: Tx, receipt: Omit<Receipt, "id" | "at">): Promise<void> {
  await tx.insert(importReceipts).values(receipt);
}

/** The newest first, of one file or of all. */
export async function listReceipts(tx: Tx, limit: number, digest?: string): Promise<Receipt[]> {
  const found = await tx
    .select()
    .from(importReceipts)
    .where(digest === undefined ? undefined : eq(importReceipts.digest, digest))
    .orderBy(desc(importReceipts.id))
    .limit(limit);
  return found.map((receipt) => ({ ...receipt, at: receipt.at.toISOString() }));
}
