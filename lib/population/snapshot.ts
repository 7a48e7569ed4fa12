import { addTallies } from "@/lib/population/add-tallies";
import type { StateColumns } from "@/lib/population/columns";
import { groupKeys, type Keys } from "@/lib/population/player-states";
import { type PopulationTally, tallyPlayers } from "@/lib/population/tally";
import type { Clock } from "@/lib/time/period";
import { spanAround } from "@/lib/time/span-around";
import { MINUTE_MS } from "@/lib/time/units";
import type { Filters } from "@/lib/view";

export type SnapshotCell = { chapter: number; cohort: string; tally: PopulationTally };

export type Snapshot = { takenAt: number; cells: SnapshotCell[] };

const CLOSING_MS = 15 * MINUTE_MS;

export function snapshotCells(
  columns: StateColumns,
  keys: Keys,
  cohortOf: (key: number) => string,
): SnapshotCell[] {
  return [...groupKeys(keys, cohortOf)].flatMap(([cohort, members]) =>
    [...groupKeys(members, (key) => columns.chapter[key]!)].map(([chapter, cell]) => ({
      chapter,
      cohort,
      tally: tallyPlayers(columns, cell),
    })),
  );
}

export function tallyIn(cells: SnapshotCell[], { chapter, cohort }: Filters): PopulationTally {
  const matching = cells.filter(
    (cell) => (chapter ?? cell.chapter) === cell.chapter && (cohort ?? cell.cohort) === cell.cohort,
  );
  return addTallies(matching.map((cell) => cell.tally));
}

/** Once as the day closes, and once at the first chance before that, in case the server is off by then. */
export function isSnapshotDue(lastTakenAt: number | null, { now, timeZone }: Clock): boolean {
  const today = spanAround(now, "day", timeZone);
  const closing = today.end - CLOSING_MS;
  return lastTakenAt === null || lastTakenAt < (now >= closing ? closing : today.start);
}
