import { and, eq, sql } from "drizzle-orm";
import { epochMs, rows, type Tx } from "@/db/database";
import { IS_MASS_VANISHING } from "@/db/erasure/hidden-players";
import { frozenResults } from "@/db/schema/rollouts";
import { SLICE_FORMAT } from "@/db/summaries/slices";
import type { Measurements } from "@/lib/rollouts/results";
import type { Rollout } from "@/lib/rollouts/rollout";

type Attempt = Pick<Rollout, "phase" | "attempt">;

export async function frozenResultsOf(
  tx: Tx,
  { phase, attempt }: Attempt,
): Promise<typeof frozenResults.$inferSelect | undefined> {
  const [frozen] = await tx
    .select()
    .from(frozenResults)
    .where(and(eq(frozenResults.phase, phase), eq(frozenResults.attempt, attempt)));
  // Version 1 did not name itself.
  return frozen && { ...frozen, measurements: Object.assign({ version: 1 }, frozen.measurements) };
}

/** The first to freeze a rollout wins, should two instances try. */
export async function freezeResults(
  tx: Tx,
  { phase, attempt }: Attempt,
  measurements: Measurements,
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
