import type { Span } from "@/lib/time/period";
import { spanAround } from "@/lib/time/span-around";
import { MINUTE_MS } from "@/lib/time/units";

/** A row can commit this long after its timestamp and still be ordinary traffic. */
const LATE_COMMIT_MS = 5 * MINUTE_MS;

/** Whole hours of one day. An open stretch was still gaining messages when the record was signed. */
export type Stretch = Span & { day: string; wholeDay: boolean; open: boolean };

/** Cuts what a gate was measured on into days, and the day of signing into its settled and its open hours. */
export function stretchesOf(covered: Span, syncedAt: number, now: number, timeZone: string): Stretch[] {
  const hourAround = (at: number): Span => spanAround(at, "hour", timeZone);
  const settled = hourAround(syncedAt - LATE_COMMIT_MS).start;
  const last = hourAround(Math.min(covered.end - 1, now)).end;
  const stretches: Stretch[] = [];
  for (let start = hourAround(covered.start).start; start < last; ) {
    const day = spanAround(start, "day", timeZone);
    const open = start >= settled;
    const end = Math.min(day.end, last, open ? last : settled);
    stretches.push({ start, end, day: day.day, wholeDay: start === day.start && end === day.end, open });
    start = end;
  }
  return stretches;
}
