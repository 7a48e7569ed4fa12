import { layoutAt } from "@/lib/summaries/layout";
import { type Clock, localTime, type Period, resolvePeriod, type Span } from "@/lib/time/period";

export const WINDOW_DAYS = [1, 3, 7, 14, 28] as const;

/** Both sides then hold each weekday once. */
export const DEFAULT_WINDOW_DAYS = 7;

export type Windows = { whole: Period; before: Period; after: Period };

/**
 * That many calendar days on each side of a moment. The slice of the log around the moment mixes both sides,
 * so it belongs to neither: an hour or less while it is recent, and later its whole day.
 */
export function windowsAround(at: number, days: number, clock: Clock): Windows {
  const dayAt = (moment: number, shift = 0): string =>
    localTime(moment, clock.timeZone).plus({ days: shift }).toISODate();
  const periodOf = (span: Span): Period => ({
    ...resolvePeriod({ from: dayAt(span.start), to: dayAt(span.end - 1) }, clock),
    ...span,
    unit: "day",
  });

  const mixed = layoutAt(clock)(at);
  const afterStart = mixed.start === at ? at : mixed.end;
  const whole = resolvePeriod({ from: dayAt(at, -days), to: dayAt(afterStart - 1, days) }, clock);
  return {
    whole,
    before: periodOf({ start: whole.start, end: mixed.start }),
    after: periodOf({ start: afterStart, end: whole.end }),
  };
}
