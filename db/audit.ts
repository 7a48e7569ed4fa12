import { desc, eq } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { auditEntries } from "@/db/schema/audit";

export type AuditEntry = typeof auditEntries.$inferSelect;

export async function recordAudit(tx: Tx, entry: typeof auditEntries.$inferInsert): Promise<void> {
  await tx.insert(auditEntries).values(entry);
}

export async function auditEntryByKey(tx: Tx, idempotencyKey: string): Promise<AuditEntry | undefined> {
  const [entry] = await tx.select().from(auditEntries).where(eq(auditEntries.idempotencyKey, idempotencyKey));
  return entry;
}

/** The newest entries first, on one subject or on all. */
export function auditTrail(tx: Tx, subject: string | undefined, limit: number): Promise<AuditEntry[]> {
  return tx
    .select()
    .from(auditEntries)
    .where(subject === undefined ? undefined : eq(auditEntries.subject, subject))
    .orderBy(desc(auditEntries.id))
    .limit(limit);
}
