import { asc, eq } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { frozenResults, outcomes, rolloutPlans } from "@/db/schema/rollouts";
import { BUILT_IN_OUTCOMES, type OutcomeDefinition } from "@/lib/rollouts/outcomes";
import type { AttemptId } from "@/lib/rollouts/rollout";

/** The built-in ones, then the team's own as they were added. */
export async function listOutcomes(tx: Tx): Promise<OutcomeDefinition[]> {
  const own = await tx.select().from(outcomes).orderBy(asc(outcomes.id));
  return [...BUILT_IN_OUTCOMES, ...own.map(({ definition }) => definition)];
}

export async function insertOutcome(tx: Tx, definition: OutcomeDefinition): Promise<void> {
  await tx.insert(outcomes).values({ name: definition.name, definition });
}

export async function deleteOutcome(tx: Tx, name: string): Promise<void> {
  await tx.delete(outcomes).where(eq(outcomes.name, name));
}

export type FixedPlan = typeof rolloutPlans.$inferSelect;

export function fixedPlans(tx: Tx): Promise<FixedPlan[]> {
  return tx.select().from(rolloutPlans);
}

/** The first to fix a plan wins, and it never changes. */
export async function fixPlan(tx: Tx, plan: FixedPlan): Promise<void> {
  await tx.insert(rolloutPlans).values(plan).onConflictDoNothing();
}

export function frozenAttempts(tx: Tx): Promise<AttemptId[]> {
  return tx.select({ phase: frozenResults.phase, attempt: frozenResults.attempt }).from(frozenResults);
}
