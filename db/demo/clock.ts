import type { Tx } from "@/db/database";
import { demoClock } from "@/db/schema/demo";
import type { DemoClock } from "@/lib/demo/clock";

/** Undefined where there is no demo. */
export async function loadClock(tx: Tx): Promise<DemoClock | undefined> {
  const [clock] = await tx
    .select({ launchedAt: demoClock.launchedAt, playedUntil: demoClock.playedUntil })
    .from(demoClock);
  return clock;
}

export async function saveClock(tx: Tx, clock: DemoClock): Promise<void> {
  await tx.insert(demoClock).values(clock).onConflictDoUpdate({ target: demoClock.singleton, set: clock });
}
