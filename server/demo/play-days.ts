import type { Rows } from "@/db/copy/copy";
import type { Tx } from "@/db/database";
import { saveClock } from "@/db/demo/clock";
import { saveHappenings } from "@/db/demo/happenings";
import { recordChanges } from "@/db/journeys/state-history";
import { advance, type World } from "@/lib/demo/world";
import type { StateChange } from "@/lib/journeys/state-history";
import { type Clock, splitSpan } from "@/lib/time/period";
import { recordPastSnapshot } from "@/server/population/past-snapshot";

/** Plays the world from `playedUntil` to the present, a calendar day at a time, with each day's log and snapshot. */
export async function playDays(
  tx: Tx,
  rows: Rows,
  start: World,
  playedUntil: number,
  { now, timeZone }: Clock,
  onDay: (done: number, total: number) => void,
): Promise<World> {
  const { launchedAt } = start;
  const days = splitSpan({ start: launchedAt + playedUntil, end: now }, "day", timeZone);
  let world = start;
  const sightings: StateChange[][] = [];
  for (const [index, day] of days.entries()) {
    const played = advance(world, { start: day.start - launchedAt, end: day.end - launchedAt });
    await saveHappenings(tx, played);
    world = played.world;
    sightings.push(played.sightings);
    if (day.end < now) {
      const states = world.residents.map(({ state, cohort }) => ({ ...state, cohort }));
      await recordPastSnapshot(tx, rows, day.end - 1, states);
    }
    onDay(index + 1, days.length);
  }
  // At once, since each write leaves behind an old version of a history.
  await recordChanges(tx, sightings.flat());
  await saveClock(tx, { launchedAt, playedUntil: now - launchedAt });
  return world;
}
