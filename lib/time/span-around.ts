import { LRUCache } from "lru-cache";
import { DateTime } from "luxon";
import { DAY_MS, HOUR_MS } from "@/lib/time/units";

type Day = { start: number; end: number; day: string };

/** A day's length varies. Some days have no midnight, and some have two, of which the first counts. */
function startOfDay(time: DateTime): number {
  const start = time.startOf("day");
  const before = start.minus({ milliseconds: 1 });
  return (before.day === start.day ? before.startOf("day") : start).toMillis();
}

/** Zone arithmetic is slow, and every page asks about the same days. Keyed by zone and UTC day. */
const daysTouching = new LRUCache<string, Day[]>({ max: 10_000 });

function dayAround(at: number, timeZone: string): Day {
  const key = `${timeZone} ${Math.floor(at / DAY_MS)}`;
  const known = daysTouching.get(key) ?? [];
  const remembered = known.find(({ start, end }) => at >= start && at < end);
  if (remembered) return remembered;

  const time = DateTime.fromMillis(at, { zone: timeZone }) as DateTime<true>;
  const day = {
    start: startOfDay(time),
    end: startOfDay(time.set({ hour: 12 }).plus({ days: 1 })),
    day: time.toISODate(),
  };
  daysTouching.set(key, [...known, day]);
  return day;
}

/** The calendar day that holds a moment, or its hour. Hours count from the start of the day. */
export function spanAround(at: number, unit: "hour" | "day", timeZone: string): Day {
  const day = dayAround(at, timeZone);
  if (unit === "day") return day;
  const start = day.start + Math.floor((at - day.start) / HOUR_MS) * HOUR_MS;
  return { start, end: Math.min(start + HOUR_MS, day.end), day: day.day };
}
