import { DateTime } from "luxon";
import { UserError } from "@/lib/errors";
import { spanAround } from "@/lib/time/span-around";
import { DAY_MS, MINUTE_MS } from "@/lib/time/units";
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
  /** The clock times at its ends, where it was not asked for in whole days. */
  times?: [from: string, to: string];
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

/** A row stamped later than this lies in the future. A minute's end allows for a clock that runs a little ahead. */
export function countedUntil(now: number): number {
  return (Math.floor(now / MINUTE_MS) + 1) * MINUTE_MS;
}

function timesPeriod({ start, end }: Span, timeZone: string): Period {
  if (start >= end) throw new UserError("from must come before to.");
  const clockAt = (at: number): string => localTime(at, timeZone).toFormat("HH:mm");
  return {
    ...daysPeriod(localTime(start, timeZone), localTime(end - 1, timeZone)),
    start,
    end,
    unit: end - start <= MAX_HOURLY_DAYS * DAY_MS ? "hour" : "day",
    times: [clockAt(start), clockAt(end).replace("00:00", "24:00")],
  };
}

/** A time with no offset is in the reporting zone. */
export function parseMoment(text: string, timeZone: string): DateTime<true> {
  return DateTime.fromISO(text, { zone: timeZone }) as DateTime<true>;
}

function chosenPeriod({ from, to }: Filters, { now, timeZone }: Clock): Period {
  const parse = (text: string): DateTime<true> => parseMoment(text, timeZone);
  const last = to ? parse(to) : localTime(now, timeZone);
  const days = from ? daysPeriod(parse(from), last) : presetPeriod(DEFAULT_RANGE, last);
  const [start, end] = [from, to].map((text) => (text?.includes("T") ? parse(text).toMillis() : undefined));
  if (start === undefined && end === undefined) return days;
  return timesPeriod({ start: start ?? days.start, end: end ?? days.end }, timeZone);
}

export function resolvePeriod(filters: Filters, clock: Clock, newestAt: number | null = null): Period {
  if (filters.from || filters.to) return chosenPeriod(filters, clock);
  if (!filters.range && newestAt !== null && isOld(newestAt, clock)) {
    return { ...presetPeriod(DEFAULT_RANGE, localTime(newestAt, clock.timeZone)), endsAtNewestData: true };
  }
  return presetPeriod(filters.range ?? DEFAULT_RANGE, localTime(clock.now, clock.timeZone));
}

/** As many days, or else as much time, just before `period`. While that is under way, this stops as far in. */
export function previousPeriod({ start, end, timeZone, unit }: Period, now: number): Period {
  const last = localTime(start - 1, timeZone);
  const isWholeDays = [start, end].every((at) => spanAround(at, "day", timeZone).start === at);
  const whole = isWholeDays
    ? daysPeriod(last.minus({ days: Math.round((end - start) / DAY_MS) - 1 }), last)
    : timesPeriod({ start: 2 * start - end, end: start }, timeZone);
  const stop = whole.start + (now - start);
  const isCut = now > start && now < end && stop < whole.end;
  return { ...(isCut ? timesPeriod({ start: whole.start, end: stop }, timeZone) : whole), unit };
}

/** Cuts a span into local hours or days. */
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

/** The column that tells a period's buckets apart, and a bucket's value in it. */
export function bucketKeys({ unit, timeZone }: Period): {
  by: "day" | "hourStart";
  keyOf: (bucket: Bucket) => string | number;
} {
  return unit === "day"
    ? { by: "day", keyOf: ({ bucket }: Bucket): string => bucket }
    : { by: "hourStart", keyOf: ({ start }: Bucket): number => spanAround(start, "hour", timeZone).start };
}
