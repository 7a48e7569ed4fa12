import type { Rows } from "@/db/copy/copy";
import type { Tx } from "@/db/database";
import { saveSnapshot } from "@/db/population/snapshots";
import { snapshotCellsOf } from "@/db/population/tallies";
import { UNASSIGNED_COHORT } from "@/lib/game";
import { DEFAULT_WINDOW, windowEndingAt } from "@/lib/population/active";
import { summaryLine } from "@/lib/population/columns";
import { summariseState } from "@/lib/population/summarise-state";
import { readState } from "@/lib/state/read-state";

export type PastState = { document: unknown; updatedAt: number; cohort: string | null };

/** Records the snapshot that would have been taken when the players' states were these. */
export async function recordPastSnapshot(
  tx: Tx,
  rows: Rows,
  takenAt: number,
  players: PastState[],
): Promise<void> {
  const { start } = windowEndingAt(DEFAULT_WINDOW, takenAt);
  const states = players
    .filter(({ updatedAt }) => updatedAt >= start)
    .map(({ document, updatedAt, cohort }) => ({
      summary: summaryLine(
        summariseState(readState(document), { createdAt: updatedAt, updatedAt, bytes: 0 }),
      ),
      cohort: cohort ?? UNASSIGNED_COHORT,
    }));
  await saveSnapshot(tx, { takenAt, cells: await snapshotCellsOf(rows, states, start) });
}
