import { and, eq, sql } from "drizzle-orm";
import { epochMs, rows, type Tx } from "@/db/database";
import { IS_MASS_VANISHING } from "@/db/erasure/hidden-players";
import { frozenResults } from "@/db/schema/rollouts";
import { SLICE_FORMAT } from "@/db/summaries/slices";
import { fromStored } from "@/lib/rollouts/measurement/stored";
import type { FrozenMeasurements } from "@/lib/rollouts/results";
import type { Rollout } from "@/lib/rollouts/rollout";

type Attempt = Pick<Rollout, "phase" | "attempt">;

export async function frozenResultsOf(
  tx: Tx,
  { phase, attempt }: Attempt,
): Promise<{ frozenAt: Date; measurements: FrozenMeasurements } | undefined> {
  const [frozen] = await tx
    .select()
    .from(frozenResults)
    .where(and(eq(frozenResults.phase, phase), eq(frozenResults.attempt, attempt)));
  return frozen && { ...frozen, measurements: fromStored(frozen.measurements) };
}

/** The first to freeze a rollout wins, should two instances try. */
export async function freezeResults(
  tx: Tx,
  { phase, attempt }: Attempt,
  measurements: FrozenMeasurements,
): Promise<void> {
  await tx.insert(frozenResults).values({ phase, attempt, measurements }).onConflictDoNothing();
}

/** Ended rollouts that are not frozen, and whose every message is now in the summaries. */
export function readyToFreeze(tx: Tx): Promise<Attempt[]> {
  return rows(
    tx,
    sql`
      select phase, attempt from shadowboard.rollouts rollout
      join shadowboard.log_sync sync on format = ${SLICE_FORMAT}
      where sync.synced_at >= rollout.ended_at and not ${IS_MASS_VANISHING}
        and not exists (select from shadowboard.stale_slices stale
                        where stale.at <= ${epochMs(sql`rollout.ended_at`)})
        and (phase, attempt) not in (select phase, attempt from shadowboard.frozen_results)`,
  );
}
