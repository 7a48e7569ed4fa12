import { DateTime } from "luxon";
import { z } from "zod";
import { FieldError } from "@/lib/action-result";
import { type Clock, localTime } from "@/lib/time/period";

const WALL_TIME = "yyyy-MM-dd'T'HH:mm";
const EARLIEST_YEAR = 2000;

/** A date and a time in the reporting zone, as a form sends them. */
export const wallTimeSchema = z.string().max(WALL_TIME.length, "must be a date and a time");

/** The moment that a wall time means. `fallback` stands where there is none, or where it shows the same time. */
export function momentOf(
  wallTime: string | undefined,
  fallback: number,
  { now, timeZone }: Clock,
  field = "at",
): number {
  if (wallTime === undefined || wallTime === localTime(fallback, timeZone).toFormat(WALL_TIME))
    return fallback;
  const time = DateTime.fromFormat(wallTime, WALL_TIME, { zone: timeZone });
  if (!time.isValid) throw new FieldError(field, "must be a date and a time, such as 2026-03-08T14:30");
  if (time.toFormat(WALL_TIME) !== wallTime)
    throw new FieldError(field, `the clocks in ${timeZone} skip this time`);
  if (time.year < EARLIEST_YEAR || time > localTime(now, timeZone).plus({ years: 1 }))
    throw new FieldError(field, `must lie between the year ${EARLIEST_YEAR} and a year from now`);
  return time.toMillis();
}
