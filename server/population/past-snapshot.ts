import type { Tx } from "@/db/database";
import { saveSnapshot } from "@/db/population/snapshots";
import { UNASSIGNED_COHORT } from "@/lib/game";
import { activeSince, DEFAULT_WINDOW, windowSpan } from "@/lib/population/active";
import { packSummary, stateColumns, unpackInto } from "@/lib/population/columns";
import { snapshotCells } from "@/lib/population/snapshot";
import { summariseState } from "@/lib/population/summarise-state";
import { readState } from "@/lib/state/read-state";

export type PastState = { document: unknown; updatedAt: number; cohort: string | null };

/** Records the snapshot that would have been taken when the players' states were these. */
export function recordPastSnapshot(tx: Tx, takenAt: number, players: PastState[]): Promise<void> {
  const columns = stateColumns(players.length);
  const { start } = windowSpan(DEFAULT_WINDOW, columns, takenAt);
  const recent = players.filter(({ updatedAt }) => updatedAt >= start);
  const packed = recent.map(({ document, updatedAt }) =>
    packSummary(summariseState(readState(document), { updatedAt, bytes: 0 })),
  );
  unpackInto(columns, [...recent.keys()], Buffer.concat(packed));
  const cohortOf = (key: number): string => recent[key]?.cohort ?? UNASSIGNED_COHORT;
  return saveSnapshot(tx, {
    takenAt,
    cells: snapshotCells(columns, activeSince(start, columns, []), cohortOf),
  });
}
