import { and, eq, sql } from "drizzle-orm";
import { epochMs, rows, type Tx } from "@/db/database";
import { IS_MASS_VANISHING } from "@/db/erasure/hidden-players";
import { frozenResults } from "@/db/schema/rollouts";
import type { Measurements } from "@/lib/rollouts/results";
import type { Rollout } from "@/lib/rollouts/rollout";
import { SLICE_FORMAT } from "@/lib/summaries/slice";

type Attempt = Pick<Rollout, "phase" | "attempt">;

export async function frozenResultsOf(
  tx: Tx,
  { phase, attempt }: Attempt,
): Promise<typeof frozenResults.$inferSelect | undefined> {
  const [frozen] = await tx
    .select()
    .from(frozenResults)
    .where(and(eq(frozenResults.phase, phase), eq(frozenResults.attempt, attempt)));
  return frozen;
}

/** The first to freeze a rollout wins, should two instances try. */
export async function freezeResults(
  tx: Tx,
  { phase, attempt }: Attempt,
  measurements: Measurements,
): Promise<void> {
  await tx.insert(frozenResults).values({ phase, attempt, measurements }).onConflictDoNothing();
}

/** Ended rollouts that are not frozen, and whose every message and assignment is now in the summaries. */
export function readyToFreeze(tx: Tx, timeZone: string): Promise<Attempt[]> {
  return rows(
    tx,
    sql`
      select phase, attempt from shadowboard.rollouts rollout
      join shadowboard.sync_states sync on time_zone = ${timeZone} and format = ${SLICE_FORMAT}
      where sync.synced_at >= rollout.ended_at and sync.history_id >= rollout.last_entry and not ${IS_MASS_VANISHING}
        and not exists (select from shadowboard.stale_moments stale
                        where stale.time_zone = sync.time_zone and stale.at <= ${epochMs(sql`rollout.ended_at`)})
        and (phase, attempt) not in (select phase, attempt from shadowboard.frozen_results)`,
  );
}
