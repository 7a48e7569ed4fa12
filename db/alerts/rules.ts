import { eq } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { alertRules } from "@/db/schema/alerts";
import type { RuleDefinition, StoredRule } from "@/lib/alerts/rule";

export function storedRules(tx: Tx): Promise<StoredRule[]> {
  return tx.select().from(alertRules).orderBy(alertRules.id);
}

export async function insertRule(tx: Tx, definition: RuleDefinition): Promise<StoredRule> {
  const [rule] = await tx.insert(alertRules).values({ definition }).returning();
  return rule as StoredRule;
}

export async function deleteRule(tx: Tx, id: number): Promise<StoredRule | undefined> {
  const [rule] = await tx.delete(alertRules).where(eq(alertRules.id, id)).returning();
  return rule;
}
