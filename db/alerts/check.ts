import type { Tx } from "@/db/database";
import { alertCheck } from "@/db/schema/alerts";
import type { Reading } from "@/lib/alerts/alert";

export type Check = { at: Date; readings: Reading[] };

export async function latestCheck(tx: Tx): Promise<Check | undefined> {
  const [check] = await tx.select().from(alertCheck);
  return check;
}

export async function saveCheck(tx: Tx, check: Check): Promise<void> {
  await tx.insert(alertCheck).values(check).onConflictDoUpdate({ target: alertCheck.singleton, set: check });
}
