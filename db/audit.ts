import { eq } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { auditEntries } from "@/db/schema/audit";

type AuditEntry = typeof auditEntries.$inferSelect;

export async function recordAudit(tx: Tx, entry: typeof auditEntries.$inferInsert): Promise<void> {
  await tx.insert(auditEntries).values(entry);
}

type AccessChange = { actor: string; action: string; subject: string; before?: unknown; after?: unknown };

/** Nobody is asked for a reason to change who has access. */
export function recordAccessChange(tx: Tx, change: AccessChange): Promise<void> {
  return recordAudit(tx, { ...change, reason: "" });
}

export async function auditEntryByKey(tx: Tx, idempotencyKey: string): Promise<AuditEntry | undefined> {
  const [entry] = await tx.select().from(auditEntries).where(eq(auditEntries.idempotencyKey, idempotencyKey));
  return entry;
}
