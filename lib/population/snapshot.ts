import { addTallies, type PopulationTally } from "@/lib/population/tally";
import { admits, type Condition } from "@/lib/query/conditions";
import type { Clock } from "@/lib/time/period";
import { spanAround } from "@/lib/time/span-around";
import { MINUTE_MS } from "@/lib/time/units";

export type SnapshotCell = { chapter: number; cohort: string; tally: PopulationTally };

export type Snapshot = { takenAt: number; cells: SnapshotCell[] };

const CLOSING_MS = 15 * MINUTE_MS;

/** Snapshots hold totals by chapter and cohort, and nothing else can filter them. */
export function isInSnapshots({ dimension }: Condition): boolean {
  return dimension === "chapter" || dimension === "cohort";
}

export function tallyIn(cells: SnapshotCell[], conditions: Condition[]): PopulationTally {
  return addTallies(
    cells.filter((cell) =>
      conditions.every((each) => admits(each, each.dimension === "chapter" ? cell.chapter : cell.cohort)),
    ),
  );
}

/** Once as the day closes, and once at the first chance before that, in case the server is off by then. */
export function isSnapshotDue(lastTakenAt: number | null, { now, timeZone }: Clock): boolean {
  const today = spanAround(now, "day", timeZone);
  const closing = today.end - CLOSING_MS;
  return lastTakenAt === null || lastTakenAt < (now >= closing ? closing : today.start);
}
