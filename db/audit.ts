import { and, desc, eq, notInArray, sql } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { hiddenAmong } from "@/db/erasure/hidden-players";
import { auditEntries } from "@/db/schema/audit";
import type { StoredEntry } from "@/lib/audit/entry";
import { ANY_UUID, withoutMentionsInJson } from "@/lib/erasure/mentions";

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

/** The part of an action before its dot, such as "rollout". */
const areaOf = sql<string>`split_part(${auditEntries.action}, '.', 1)`;

export async function auditAreas(tx: Tx, withheld: string[]): Promise<string[]> {
  const found = await tx
    .selectDistinct({ area: areaOf })
    .from(auditEntries)
    .where(notInArray(areaOf, withheld));
  return found.map(({ area }) => area).sort();
}

/** Newest first. A hidden player reads as an erased one does. */
export async function listAudit(
  tx: Tx,
  { area, actor, withheld }: { area?: string; actor?: string; withheld: string[] },
  { limit, offset }: { limit: number; offset: number },
): Promise<{ stored: StoredEntry[]; total: number }> {
  const wanted = and(
    notInArray(areaOf, withheld),
    area ? eq(areaOf, area) : undefined,
    actor ? eq(auditEntries.actor, actor) : undefined,
  );
  const found = await tx
    .select()
    .from(auditEntries)
    .where(wanted)
    .orderBy(desc(auditEntries.id))
    .limit(limit)
    .offset(offset);
  const hidden = await hiddenAmong(tx, JSON.stringify(found).match(ANY_UUID) ?? []);
  const stored = found.map(({ idempotencyKey: _, at, ...entry }) => ({
    ...(hidden.length > 0 ? JSON.parse(withoutMentionsInJson(JSON.stringify(entry), hidden)) : entry),
    at,
  }));
  return { stored, total: await tx.$count(auditEntries, wanted) };
}
