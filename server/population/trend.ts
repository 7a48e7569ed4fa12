import { LRUCache } from "lru-cache";
import { listSnapshots, loadSnapshots } from "@/db/population/snapshots";
import { figuresOf } from "@/lib/population/figures";
import { outlineOf, type TrendDay } from "@/lib/population/report";
import { isInSnapshots, type SnapshotCell, tallyIn } from "@/lib/population/snapshot";
import { bucketsOf, type Period, resolvePeriod } from "@/lib/time/period";
import { type Context, clockOf, shared } from "@/server/context";
import type { PeriodView } from "@/server/summaries/scope";

/** The longest preset and the period before it. A snapshot never changes. */
const CACHED_SNAPSHOTS = 200;

async function cellsOf(context: Context, ids: number[]): Promise<Map<number, SnapshotCell[] | undefined>> {
  const cache = shared(
    context,
    "snapshots",
    () => new LRUCache<number, SnapshotCell[]>({ max: CACHED_SNAPSHOTS }),
  );
  const found = new Map(ids.map((id) => [id, cache.get(id)]));
  const lacking = ids.filter((id) => !found.get(id));
  if (lacking.length === 0) return found;
  for (const { id, cells } of await context.db.read("load snapshots", (tx) => loadSnapshots(tx, lacking))) {
    cache.set(id, cells);
    found.set(id, cells);
  }
  return found;
}

/** Each calendar day that the period touches, with its last snapshot, unless the filters ask for more than snapshots hold. */
export async function populationTrend(
  context: Context,
  { period: { from, to }, view: { conditions } }: PeriodView,
): Promise<TrendDay[]> {
  const period: Period = { ...resolvePeriod({ from, to }, clockOf(context)), unit: "day" };
  const taken = conditions.every(isInSnapshots)
    ? await context.db.read("list snapshots", (tx) => listSnapshots(tx, period))
    : [];
  const days = bucketsOf(period, context.now()).map((day) => ({
    day,
    last: taken.findLast(({ takenAt }) => takenAt.getTime() >= day.start && takenAt.getTime() < day.end),
  }));
  const cells = await cellsOf(
    context,
    days.flatMap(({ last }) => last?.id ?? []),
  );
  return days.map(({ day, last }) => ({
    ...day,
    snapshot: last
      ? {
          takenAt: last.takenAt.toISOString(),
          ...outlineOf(figuresOf(tallyIn(cells.get(last.id) ?? [], conditions))),
        }
      : null,
  }));
}
