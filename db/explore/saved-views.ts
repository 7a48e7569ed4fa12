import { eq } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { savedViews } from "@/db/schema/saved-views";
import type { SavedView } from "@/lib/explore/saved-view";

const SHOWN = { id: savedViews.id, name: savedViews.name, href: savedViews.href, author: savedViews.author };

export function listViews(tx: Tx): Promise<SavedView[]> {
  return tx.select(SHOWN).from(savedViews).orderBy(savedViews.name);
}

export async function insertView(tx: Tx, view: typeof savedViews.$inferInsert): Promise<number> {
  const [inserted] = await tx.insert(savedViews).values(view).returning({ id: savedViews.id });
  return (inserted as { id: number }).id;
}

export async function deleteView(tx: Tx, id: number): Promise<SavedView | undefined> {
  const [deleted] = await tx.delete(savedViews).where(eq(savedViews.id, id)).returning(SHOWN);
  return deleted;
}
