import { range } from "d3-array";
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

export function timeAxis(points: TimePoint[], domain: Interval, timeZone: string): Axis {
  const [start, end] = domain;
  const days = points.filter(isDay).map((point) => middle(spanOfPoint(point)));
  const hours = points.filter((point) => point.end).map((point) => point.start);
  const evenly = range(0.5, INSTANT_TICKS).map((step) => start + (step * (end - start)) / INSTANT_TICKS);
  const places = [days, hours].find(({ length }) => length > 0) ?? evenly;
  return {
    domain,
    ticks: sample(
      places.filter((at) => contains(domain, at)),
      MAX_TICKS,
    ),
    tickLabel: (at): string => {
      const { day, time } = wallClock(at, timeZone);
      if (days.length > 0 || end - start > INSTANT_TICKS * 24 * HOUR_MS) return formatShortDay(day);
      return `${formatShortDay(day)}\u00a0${time}`;
    },
  };
}
