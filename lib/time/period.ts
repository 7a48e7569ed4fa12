import { DateTime } from "luxon";
import { UserError } from "@/lib/errors";
import { spanAround } from "@/lib/time/span-around";
import { DAY_MS } from "@/lib/time/units";
import { DEFAULT_RANGE, type Filters, MAX_RANGE_DAYS, type Range } from "@/lib/view";

const MAX_HOURLY_DAYS = 2;

/** A stretch of time in epoch milliseconds: `start` included, `end` not. */
export type Span = { start: number; end: number };

export function isWithin(inner: Span, outer: Span): boolean {
  return inner.start >= outer.start && inner.end <= outer.end;
}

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

function daysPeriod(first: DateTime<true>, last: DateTime<true>): Period {
  const [from, to] = [first.toISODate(), last.toISODate()];
  const days = (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
  if (days < 1) throw new UserError(`from (${from}) is after to (${to}).`);
  if (days > MAX_RANGE_DAYS) throw new UserError(`A range holds at most ${MAX_RANGE_DAYS} days.`);
  return {
    start: spanAround(first.toMillis(), "day", first.zoneName).start,
    end: spanAround(last.toMillis(), "day", last.zoneName).end,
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
  const first = last.minus({ hours: length });
  const [{ start }, { end }] = [
    spanAround(first.toMillis(), "hour", last.zoneName),
    spanAround(last.toMillis(), "hour", last.zoneName),
  ];
  return { ...daysPeriod(first, last), start, end, unit: "hour" };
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

/** As many days as `period` holds, or for the `24h` range as many hours, ending where it starts. */
export function previousPeriod(period: Period): Period {
  const { start, end, timeZone } = period;
  const last = localTime(start - 1, timeZone);
  const isWholeDays = [start, end].every((at) => spanAround(at, "day", timeZone).start === at);
  if (isWholeDays) return daysPeriod(last.minus({ days: Math.round((end - start) / DAY_MS) - 1 }), last);
  return presetPeriod("24h", last);
}

/** Cuts a span that starts on a boundary into local hours or days. */
export function splitSpan(span: Span, unit: Period["unit"], timeZone: string): (Span & { label: string })[] {
  const pieces: (Span & { label: string })[] = [];
  for (let start = span.start; start < span.end; ) {
    const { end, day } = spanAround(start, unit, timeZone);
    const label = unit === "day" ? day : localTime(start, timeZone).toISO({ suppressMilliseconds: true });
    pieces.push({ start, end: Math.min(end, span.end), label });
    start = end;
  }
  return pieces;
}

/** Every bucket of the period that has begun, whether or not it holds data. */
export function bucketsOf(period: Period, now: number): Bucket[] {
  return splitSpan(period, period.unit, period.timeZone)
    .filter(({ start }) => start <= now)
    .map(({ start, end, label }) => ({ start, end, bucket: label, partial: end > now }));
}
