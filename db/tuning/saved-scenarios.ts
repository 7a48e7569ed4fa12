import { desc, eq, isNull } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { scenarios } from "@/db/schema/scenarios";
import type { SavedScenario } from "@/lib/tuning/saved";

function toSaved({ removedAt: _, savedAt, ...row }: typeof scenarios.$inferSelect): SavedScenario {
  return { ...row, savedAt: savedAt.toISOString() };
}

/** The newest first, without those removed. */
export async function listScenarios(tx: Tx): Promise<SavedScenario[]> {
  const rows = await tx
    .select()
    .from(scenarios)
    .where(isNull(scenarios.removedAt))
    .orderBy(desc(scenarios.id));
  return rows.map(toSaved);
}

/** Finds a removed one too. */
export async function findScenario(tx: Tx, id: number): Promise<SavedScenario | undefined> {
  const [row] = await tx.select().from(scenarios).where(eq(scenarios.id, id));
  return row && toSaved(row);
}

export async function insertScenario(tx: Tx, row: typeof scenarios.$inferInsert): Promise<number> {
  const [inserted] = await tx.insert(scenarios).values(row).returning({ id: scenarios.id });
  return (inserted as { id: number }).id;
}

export async function markRemoved(tx: Tx, id: number, removedAt: Date): Promise<void> {
  await tx.update(scenarios).set({ removedAt }).where(eq(scenarios.id, id));
}
