import { sql } from "drizzle-orm";
import { recordGameChanges } from "@/db/assignments/record-game-changes";
import { epochMs, onlyRow, type Tx } from "@/db/database";
import { seenCohorts } from "@/db/rollouts/seen-cohorts";
import { storedRollouts } from "@/db/rollouts/stored-rollouts";
import { resolveRollouts } from "@/lib/rollouts/lifecycle/resolve";
import type { Rollout } from "@/lib/rollouts/rollout";

/** Takes the lock on assignments, and returns every attempt of every phase as it then stands. */
export async function beginChange(tx: Tx): Promise<Rollout[]> {
  await recordGameChanges(tx);
  return resolveRollouts(await storedRollouts(tx), await seenCohorts(tx));
}

/** The database's clock, since that is what stamps the messages that an assignment's time is compared with. */
export async function databaseTime(tx: Tx): Promise<number> {
  return (await onlyRow<{ at: number }>(tx, sql`select ${epochMs(sql`clock_timestamp()`)} as at`)).at;
}
