import type { Comparison, Windows } from "@/lib/comparison/comparison";
import type { Status } from "@/lib/summaries/status";
import { type Clock, localTime, resolvePeriod } from "@/lib/time/period";

export const WINDOW_DAYS = [1, 3, 7, 14, 28] as const;

/** Both sides then hold each weekday once. */
export const DEFAULT_WINDOW_DAYS = 7;

export type NoteReport = Comparison & { status: Status; answer: string };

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
