import type { Clock, Span } from "@/lib/time/period";
import { spanAround } from "@/lib/time/span-around";
import { HOUR_MS, MINUTE_MS } from "@/lib/time/units";

/** Every zone's hours begin on a quarter of the UTC hour, so quarters are the unit of change. */
const QUARTER_MS = 15 * MINUTE_MS;

/** The `24h` range and the period before it reach back 50 hours. The rest is a margin. */
const HOURLY_REACH_MS = 51 * HOUR_MS;

/** Tells which slice a moment belongs in. */
export type Layout = (at: number) => Span;

/**
 * The hour under way is cut into quarters, so that a new row costs little to take in. The last two or three days
 * are cut into hours, which the `24h` range needs, and everything older into days.
 */
export function layoutAt({ now, timeZone }: Clock): Layout {
  const quartersFrom = spanAround(now, "hour", timeZone).start;
  const hoursFrom = spanAround(now - HOURLY_REACH_MS, "day", timeZone).start;
  return (at) => {
    if (at < quartersFrom) return spanAround(at, at < hoursFrom ? "day" : "hour", timeZone);
    const start = Math.floor(at / QUARTER_MS) * QUARTER_MS;
    return { start, end: start + QUARTER_MS };
  };
}
