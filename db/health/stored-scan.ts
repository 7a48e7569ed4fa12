import type { Tx } from "@/db/database";
import { healthScan } from "@/db/schema/health-scan";
import type { Scan } from "@/lib/health/scan";

export async function loadScan(tx: Tx): Promise<Scan | undefined> {
  const [row] = await tx.select().from(healthScan);
  return row?.scan;
}

export async function storeScan(tx: Tx, scan: Scan): Promise<void> {
  await tx
    .insert(healthScan)
    .values({ scan })
    .onConflictDoUpdate({ target: healthScan.singleton, set: { scan } });
}

/** For after a change of ours to the game's tables. */
export async function discardScan(tx: Tx): Promise<void> {
  await tx.delete(healthScan);
}
