import { MINUTE_MS } from "@/lib/time/units";

/** Players are called in early to keep this many sessions going, so that even a quiet hour shows life. */
const LIVE_SESSIONS = 3;
const LONGEST_WAIT = MINUTE_MS;

/** When the player at `place` in the queue writes, if that is by `now`. */
export function dueAt(nextAt: number, place: number, now: number): number | null {
  if (nextAt < now) return nextAt;
  return place < LIVE_SESSIONS && nextAt > now + LONGEST_WAIT ? now : null;
}
