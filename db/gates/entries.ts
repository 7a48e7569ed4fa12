import { desc } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { gateEntries } from "@/db/schema/decisions";
import type { Entries } from "@/lib/gates/entered-criteria";

export async function standingEntries(tx: Tx): Promise<Entries> {
  const newest = await tx
    .selectDistinctOn([gateEntries.criterion])
    .from(gateEntries)
    .orderBy(gateEntries.criterion, desc(gateEntries.id));
  return Object.fromEntries(
    newest.map(({ criterion, value, note, actor, at }) => [
      criterion,
      { value, note, actor, at: at.toISOString() },
    ]),
  );
}

export async function addEntry(tx: Tx, entry: typeof gateEntries.$inferInsert): Promise<void> {
  await tx.insert(gateEntries).values(entry);
}
