import { layoutAt } from "@/lib/summaries/layout";
import { type Clock, localTime, type Period, resolvePeriod, type Span } from "@/lib/time/period";

export const WINDOW_DAYS = [1, 3, 7, 14, 28] as const;

/** Both sides then hold each weekday once. */
export const DEFAULT_WINDOW_DAYS = 7;

export type Windows = { whole: Period; before: Span; after: Span };

/**
 * That many calendar days on each side of a moment. The slice of the log around the moment mixes both sides,
 * so it belongs to neither: an hour or less while it is recent, and later its whole day.
 */
export function windowsAround(at: number, days: number, clock: Clock): Windows {
  const dayAt = (moment: number, shift = 0): string =>
    localTime(moment, clock.timeZone).plus({ days: shift }).toISODate();
  const mixed = layoutAt(clock)(at);
  const afterStart = mixed.start === at ? at : mixed.end;
  const whole = resolvePeriod({ from: dayAt(at, -days), to: dayAt(afterStart - 1, days) }, clock);
  return {
    whole: { ...whole, unit: "day" },
    before: { start: whole.start, end: mixed.start },
    after: { start: afterStart, end: whole.end },
  };
}
