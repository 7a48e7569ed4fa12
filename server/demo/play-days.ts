import type { Tx } from "@/db/database";
import { saveClock } from "@/db/demo/clock";
import { saveHappenings } from "@/db/demo/happenings";
import { advance, type World } from "@/lib/demo/world";
import { type Clock, splitSpan } from "@/lib/time/period";

/** Plays the world from `playedUntil` to the present, a calendar day at a time, and writes its log. */
export async function playDays(
  tx: Tx,
  start: World,
  playedUntil: number,
  { now, timeZone }: Clock,
  onDay: (done: number, total: number) => void,
): Promise<World> {
  const { launchedAt } = start;
  const days = splitSpan({ start: launchedAt + playedUntil, end: now }, "day", timeZone);
  let world = start;
  for (const [index, day] of days.entries()) {
    const played = advance(world, { start: day.start - launchedAt, end: day.end - launchedAt });
    await saveHappenings(tx, played);
    world = played.world;
    onDay(index + 1, days.length);
  }
  await saveClock(tx, { launchedAt, playedUntil: now - launchedAt });
  return world;
}
