import { and, eq } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { rollouts } from "@/db/schema/rollouts";
import type { StoredRollout } from "@/lib/rollouts/lifecycle/resolve";

function toDate(at: number | null): Date | null {
  return at === null ? null : new Date(at);
}

export async function storedRollouts(tx: Tx): Promise<StoredRollout[]> {
  return (await tx.select().from(rollouts)).map((row) => ({
    ...row,
    startedAt: row.startedAt?.getTime() ?? null,
    endedAt: row.endedAt?.getTime() ?? null,
  }));
}

export async function saveRollout(tx: Tx, rollout: StoredRollout): Promise<void> {
  const row = { ...rollout, startedAt: toDate(rollout.startedAt), endedAt: toDate(rollout.endedAt) };
  await tx
    .insert(rollouts)
    .values(row)
    .onConflictDoUpdate({ target: [rollouts.phase, rollouts.attempt], set: row });
}

export async function deleteRollout(tx: Tx, { phase, attempt }: StoredRollout): Promise<void> {
  await tx.delete(rollouts).where(and(eq(rollouts.phase, phase), eq(rollouts.attempt, attempt)));
}
