import type { Clock, Span } from "@/lib/time/period";
import { spanAround } from "@/lib/time/span-around";
import { HOUR_MS, MINUTE_MS } from "@/lib/time/units";

/** Every zone's hours begin on a quarter of the UTC hour. */
export const QUARTER_MS: number = 15 * MINUTE_MS;

/** The `24h` range and the period before it reach back 50 hours. The rest is a margin. */
const HOURLY_REACH_MS = 51 * HOUR_MS;

/** Tells which slice a moment belongs in. */
export type Layout = (at: number) => Span;

function stepAround(at: number, length: number): Span {
  const start = Math.floor(at / length) * length;
  return { start, end: start + length };
}

/**
 * The quarter under way is cut into minutes, so that a new row costs little to take in, and the rest of its hour
 * into quarters. The last two or three days are cut into hours, which the `24h` range needs, and older ones not at all.
 */
export function layoutAt({ now, timeZone }: Clock): Layout {
  const thisQuarter = stepAround(now, QUARTER_MS);
  const quartersFrom = spanAround(now, "hour", timeZone).start;
  const hoursFrom = spanAround(now - HOURLY_REACH_MS, "day", timeZone).start;
  return (at) => {
    if (at < quartersFrom) return spanAround(at, at < hoursFrom ? "day" : "hour", timeZone);
    return stepAround(at, at >= thisQuarter.start && at < thisQuarter.end ? MINUTE_MS : QUARTER_MS);
  };
}
