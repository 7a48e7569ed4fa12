import { eq, gt } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { alertSilences } from "@/db/schema/alerts";
import type { Silence } from "@/lib/alerts/silence";

export function silencesAt(tx: Tx, now: number): Promise<Silence[]> {
  return tx
    .select()
    .from(alertSilences)
    .where(gt(alertSilences.until, new Date(now)))
    .orderBy(alertSilences.id);
}

export async function replaceSilence(tx: Tx, silence: Omit<Silence, "id">): Promise<void> {
  await tx.delete(alertSilences).where(eq(alertSilences.condition, silence.condition));
  await tx.insert(alertSilences).values(silence);
}
