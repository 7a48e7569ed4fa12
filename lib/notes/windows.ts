import { type Clock, localTime, type Period, resolvePeriod, type Span } from "@/lib/time/period";

export const WINDOW_DAYS = [1, 3, 7, 14, 28] as const;

/** Both sides then hold each weekday once. */
export const DEFAULT_WINDOW_DAYS = 7;

export type Windows = { whole: Period; before: Span; after: Span };

/** From that many calendar days before a moment's day up to the moment, and from it to that many days after. */
export function windowsAround(at: number, days: number, clock: Clock): Windows {
  const dayAt = (moment: number, shift = 0): string =>
    localTime(moment, clock.timeZone).plus({ days: shift }).toISODate();
  const whole = resolvePeriod({ from: dayAt(at, -days), to: dayAt(at - 1, days) }, clock);
  return {
    whole: { ...whole, unit: "day" },
    before: { start: whole.start, end: at },
    after: { start: at, end: whole.end },
  };
}
