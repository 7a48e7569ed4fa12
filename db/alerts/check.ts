import type { Tx } from "@/db/database";
import { alertCheck } from "@/db/schema/alerts";
import type { Evaluation } from "@/lib/alerts/alert";

export type AlertCheck = { at: Date; readings: Evaluation[] };

export async function latestCheck(tx: Tx): Promise<AlertCheck | undefined> {
  const [check] = await tx.select().from(alertCheck);
  return check;
}

export async function saveCheck(tx: Tx, check: AlertCheck): Promise<void> {
  await tx.insert(alertCheck).values(check).onConflictDoUpdate({ target: alertCheck.singleton, set: check });
}
