import { type Clock, localTime, nextBoundary, type Span, startOfDay } from "@/lib/time/period";

/** Every zone's hours begin on a quarter of the UTC hour, so quarters are the unit of change. */
export const QUARTER_MS = 15 * 60_000;

/** The `24h` range reaches back at most this far, with a margin for a clock that runs ahead. */
const HOURLY_REACH_MS = 26 * 3_600_000;

/** Tells which slice a moment belongs in. */
export type Layout = (at: number) => Span;

/**
 * The hour under way is cut into quarters, so that a new row costs little to take in. The last day or two
 * are cut into hours, which the `24h` range needs, and everything older into days.
 */
export function layoutAt({ now, timeZone }: Clock): Layout {
  const quartersFrom = localTime(now, timeZone).startOf("hour").toMillis();
  const hoursFrom = startOfDay(localTime(now - HOURLY_REACH_MS, timeZone)).toMillis();
  let previous: Span = { start: 0, end: 0 };

  return (at) => {
    if (at >= quartersFrom) {
      const start = Math.floor(at / QUARTER_MS) * QUARTER_MS;
      return { start, end: start + QUARTER_MS };
    }
    // Zone arithmetic is slow, and callers go through time in order.
    if (at >= previous.start && at < previous.end) return previous;
    const unit = at >= hoursFrom ? "hour" : "day";
    let start = startOfDay(localTime(at, timeZone));
    while (nextBoundary(start, unit).toMillis() <= at) start = nextBoundary(start, unit);
    previous = { start: start.toMillis(), end: nextBoundary(start, unit).toMillis() };
    return previous;
  };
}
