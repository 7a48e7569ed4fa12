import { bisectLeft, range } from "d3-array";
import { contains, middle, sample } from "@/components/charts/axes";
import type { Axis } from "@/components/charts/types";
import type { Interval } from "@/lib/stats/estimate";
import { formatDate, formatDateTime, formatShortDay, wallClock } from "@/lib/time/format";

/** A bucket, or an instant if it has no end. */
export type TimePoint = { start: number; end?: number; partial?: boolean; href?: string; note?: string };

const HOUR_MS = 3_600_000;
const MAX_TICKS = 8;
const INSTANT_TICKS = 5;

export function spanOfPoint({ start, end = start }: TimePoint): Interval {
  return [start, end];
}

function isDay({ start, end = start }: TimePoint): boolean {
  return end - start > 2 * HOUR_MS;
}

export function pointTitle(point: TimePoint, timeZone: string): string {
  return (isDay(point) ? formatDate : formatDateTime)(point.start, timeZone);
}

/** As a spreadsheet reads it. An hour keeps its UTC time, since a local one can occur twice. */
export function pointValue(point: TimePoint, timeZone: string): string {
  return isDay(point) ? wallClock(point.start, timeZone).day : new Date(point.start).toISOString();
}

/** Where moments lie along a chart. */
type TimeScale = {
  axis: Axis;
  slots: Interval[];
  placeOf: (at: number) => number;
  timesOf: (places: Interval) => Interval;
};

function tickText(at: number, timeZone: string, withTime: boolean): string {
  const { day, time } = wallClock(at, timeZone);
  return withTime ? `${formatShortDay(day)}\u00a0${time}` : formatShortDay(day);
}

const isShort = ([start, end]: Interval): boolean => end - start <= INSTANT_TICKS * 24 * HOUR_MS;

export function bucketScale(points: TimePoint[], domain: Interval, timeZone: string): TimeScale {
  const days = points.filter(isDay).map((point) => middle(spanOfPoint(point)));
  const places = days.length > 0 ? days : points.map(({ start }) => start);
  return {
    axis: {
      domain,
      ticks: sample(
        places.filter((at) => contains(domain, at)),
        MAX_TICKS,
      ),
      tickLabel: (at) => tickText(at, timeZone, days.length === 0 && isShort(domain)),
    },
    slots: points.map(spanOfPoint),
    placeOf: (at) => at,
    timesOf: (span) => span,
  };
}

/** Evenly spaced, because by the clock each session of play shrinks to a line between the long pauses. */
export function instantScale(points: TimePoint[], domain: Interval, timeZone: string): TimeScale {
  const times = points.map(({ start }) => start);
  const last = times.length - 1;
  const timeAt = (place: number): number => times[Math.max(0, Math.min(place, last))] ?? 0;
  const ticks = range(0.5, INSTANT_TICKS).map((step) => Math.round((step * last) / INSTANT_TICKS));
  return {
    axis: {
      domain: last > 0 ? [0, last] : [-1, 1],
      ticks: [...new Set(ticks)],
      tickLabel: (place) => tickText(timeAt(place), timeZone, isShort(domain)),
    },
    slots: times.map((_, place) => [place, place]),
    placeOf: (at) => Math.min(bisectLeft(times, at), last),
    timesOf: ([from, to]) => [timeAt(Math.floor(from)), timeAt(Math.ceil(to))],
  };
}
