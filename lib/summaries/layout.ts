import type { Span } from "@/lib/time/period";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/time/units";

export const QUARTER_MS: number = 15 * MINUTE_MS;

/** Tells which slice a moment belongs in. */
export type Layout = (at: number) => Span;

function stepAround(at: number, length: number): Span {
  const start = Math.floor(at / length) * length;
  return { start, end: start + length };
}

/**
 * The quarter under way is cut into minutes, so that a new row costs little to take in. The rest of its hour is
 * cut into quarters, the rest of its day into hours, and all else into days. These are UTC's, whatever the reporting zone.
 */
export function layoutAt(now: number): Layout {
  return (at) => {
    const [day, hour, quarter] = [DAY_MS, HOUR_MS, QUARTER_MS].map((length) => stepAround(at, length));
    return (
      [day, hour, quarter].find((span) => now < span!.start || now >= span!.end) ?? stepAround(at, MINUTE_MS)
    );
  };
}
