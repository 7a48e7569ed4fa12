import { DateTime } from "luxon";
import { UserError } from "@/lib/errors";
import { DEFAULT_RANGE, type Filters, type Range } from "@/lib/view";

const MAX_HOURLY_DAYS = 2;
const MAX_OPEN_ENDED_DAYS = 3660;

/** A stretch of time in epoch milliseconds: `start` included, `end` not. */
export type Span = { start: number; end: number };

export type Bucket = Span & {
  /** "2026-03-08", or an ISO hour with its offset. */
  bucket: string;
  partial: boolean;
};

export type Period = Span & {
  /** The first and last calendar day. */
  from: string;
  to: string;
  timeZone: string;
  unit: "hour" | "day";
  /** The default range was moved back because nothing recent was logged. */
  endsAtNewestData: boolean;
};

export type Clock = { now: number; timeZone: string };

export function localTime(at: number, timeZone: string): DateTime<true> {
  return DateTime.fromMillis(at, { zone: timeZone }) as DateTime<true>;
}

export function dayOf(at: number, timeZone: string): string {
  return localTime(at, timeZone).toISODate();
}

/** Where the clocks go back at 01:00, a day has two midnights, and begins at the first. */
export function startOfDay(time: DateTime<true>): DateTime<true> {
  const start = time.startOf("day");
  const before = start.minus({ milliseconds: 1 });
  return before.day === start.day ? before.startOf("day") : start;
}

/** Where the next hour or day begins. A day's length varies, and some days have no midnight. */
export function nextBoundary(time: DateTime<true>, unit: Period["unit"]): DateTime<true> {
  const later = time.plus({ [unit]: 1 });
  const boundary = unit === "day" ? startOfDay(later) : later.startOf("hour");
  return boundary > time ? boundary : later;
}

function daysPeriod(first: DateTime<true>, last: DateTime<true>): Period {
  const [from, to] = [first.toISODate(), last.toISODate()];
  const days = (Date.parse(to) - Date.parse(from)) / 86_400_000 + 1;
  if (days < 1) throw new UserError(`from (${from}) is after to (${to}).`);
  if (days > MAX_OPEN_ENDED_DAYS) throw new UserError(`A range holds at most ${MAX_OPEN_ENDED_DAYS} days.`);
  return {
    start: startOfDay(first).toMillis(),
    end: nextBoundary(last.startOf("day"), "day").toMillis(),
    from,
    to,
    timeZone: first.zoneName,
    unit: days <= MAX_HOURLY_DAYS ? "hour" : "day",
    endsAtNewestData: false,
  };
}

/** A preset holds that many whole hours or days, and the one under way. */
function presetPeriod(range: Range, last: DateTime<true>): Period {
  const length = Number.parseInt(range, 10);
  if (range !== "24h") return daysPeriod(last.minus({ days: length }), last);
  const hour = last.startOf("hour");
  const first = hour.minus({ hours: length }).startOf("hour");
  const span = { start: first.toMillis(), end: nextBoundary(hour, "hour").toMillis() };
  return { ...daysPeriod(first, last), ...span, unit: "hour" };
}

/** Data is old once a whole calendar day has gone by without any. */
export function isOld(newestAt: number, { now, timeZone }: Clock): boolean {
  return newestAt < localTime(now, timeZone).minus({ days: 1 }).startOf("day").toMillis();
}

export function resolvePeriod(filters: Filters, clock: Clock, newestAt: number | null = null): Period {
  const today = localTime(clock.now, clock.timeZone);
  const parseDay = (day: string): DateTime<true> =>
    DateTime.fromISO(day, { zone: clock.timeZone }) as DateTime<true>;

  if (filters.from) return daysPeriod(parseDay(filters.from), filters.to ? parseDay(filters.to) : today);
  if (filters.to) return presetPeriod(DEFAULT_RANGE, parseDay(filters.to));
  if (!filters.range && newestAt !== null && isOld(newestAt, clock)) {
    return { ...presetPeriod(DEFAULT_RANGE, localTime(newestAt, clock.timeZone)), endsAtNewestData: true };
  }
  return presetPeriod(filters.range ?? DEFAULT_RANGE, today);
}

/** As many calendar days as `period` touches, ending the day before it. */
export function previousPeriod(period: Period): Period {
  const first = localTime(period.start, period.timeZone).startOf("day");
  const days = Math.max(1, Math.round((period.end - period.start) / 86_400_000));
  return daysPeriod(first.minus({ days }), first.minus({ days: 1 }));
}

/** Cuts a span that starts on a boundary into local hours or days. */
export function splitSpan(span: Span, unit: Period["unit"], timeZone: string): (Span & { label: string })[] {
  const pieces: (Span & { label: string })[] = [];
  for (let time = localTime(span.start, timeZone); time.toMillis() < span.end; ) {
    const next = nextBoundary(time, unit);
    const label = unit === "day" ? time.toISODate() : time.toISO({ suppressMilliseconds: true });
    pieces.push({ start: time.toMillis(), end: Math.min(next.toMillis(), span.end), label });
    time = next;
  }
  return pieces;
}

/** Every bucket of the period that has begun, whether or not it holds data. */
export function bucketsOf(period: Period, now: number): Bucket[] {
  return splitSpan(period, period.unit, period.timeZone)
    .filter(({ start }) => start <= now)
    .map(({ start, end, label }) => ({ start, end, bucket: label, partial: end > now }));
}
