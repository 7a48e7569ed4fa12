import { plural } from "@/lib/format";
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@/lib/time/units";

// Spelled here because the names that Intl gives differ between Node and browser versions.
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

const wallClocks = new Map<string, Intl.DateTimeFormat>();

/** What a calendar and a clock in the zone show, without loading a date library in the browser. */
export function wallClock(at: number, timeZone: string): { day: string; time: string } {
  const format =
    wallClocks.get(timeZone) ??
    new Intl.DateTimeFormat("en-US", {
      timeZone,
      year: "numeric",
      month: "2-digit",
      day: "2-digit",
      hour: "2-digit",
      minute: "2-digit",
      hourCycle: "h23",
    });
  wallClocks.set(timeZone, format);
  const part = Object.fromEntries(format.formatToParts(at).map(({ type, value }) => [type, value]));
  return { day: `${part.year}-${part.month}-${part.day}`, time: `${part.hour}:${part.minute}` };
}

/** "2026-03-08" as "Mar 8". */
export function formatShortDay(day: string): string {
  const [, month, date] = day.split("-").map(Number);
  return `${MONTHS[Number(month) - 1]} ${date}`;
}

/** "2026-03-08" as "Mar 8, 2026". */
export function formatDay(day: string): string {
  return `${formatShortDay(day)}, ${day.split("-")[0]}`;
}

export function formatDate(at: number, timeZone: string): string {
  return formatDay(wallClock(at, timeZone).day);
}

export function formatDateTime(at: number, timeZone: string): string {
  const { day, time } = wallClock(at, timeZone);
  return `${formatDay(day)}, ${time}`;
}

/** The first and last day of a period, with the clock times at its ends if it has any. */
export type Days = { from: string; to: string; times?: [from: string, to: string] };

export function formatPeriod({ from, to, times }: Days): string {
  if (from === to) return times ? `${formatDay(to)}, ${times.join("–")}` : formatDay(to);
  const ends = [from.slice(0, 4) === to.slice(0, 4) ? formatShortDay(from) : formatDay(from), formatDay(to)];
  return ends.map((day, end) => (times ? `${day}, ${times[end]}` : day)).join(" – ");
}

const UNITS = [
  ["day", DAY_MS],
  ["hour", HOUR_MS],
  ["minute", MINUTE_MS],
] as const;

/** In the largest unit that fits, rounded down. */
export function formatDuration(ms: number): string {
  const [unit, size] = UNITS.find(([, length]) => ms >= length) ?? ["second", SECOND_MS];
  return plural(Math.floor(ms / size), unit);
}

export function formatAgo(at: number, now: number): string {
  return now - at < 10_000 ? "just now" : `${formatDuration(now - at)} ago`;
}
