import { desc, eq } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { decisionRecords } from "@/db/schema/decisions";
import type { Gate } from "@/lib/gates/gates";

export type StoredRecord = typeof decisionRecords.$inferSelect;

/** False if the record is already there. */
export async function addRecord(tx: Tx, record: StoredRecord): Promise<boolean> {
  const added = await tx
    .insert(decisionRecords)
    .values(record)
    .onConflictDoNothing()
    .returning({ id: decisionRecords.id });
  return added.length > 0;
}

export async function recordById(tx: Tx, id: string): Promise<StoredRecord | undefined> {
  const [record] = await tx.select().from(decisionRecords).where(eq(decisionRecords.id, id));
  return record;
}

/** Newest first. */
export async function recordsOfGate(
  tx: Tx,
  gate: Gate,
  { limit, offset }: { limit: number; offset: number },
): Promise<{ stored: StoredRecord[]; total: number }> {
  const ofGate = eq(decisionRecords.gate, gate);
  return {
    stored: await tx
      .select()
      .from(decisionRecords)
      .where(ofGate)
      .orderBy(desc(decisionRecords.signedAt), decisionRecords.id)
      .limit(limit)
      .offset(offset),
    total: await tx.$count(decisionRecords, ofGate),
  };
}
