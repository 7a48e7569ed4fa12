import fc from "fast-check";
import { expect, test } from "vitest";
import { findGaps } from "@/lib/health/gaps";
import { HOUR_MS } from "@/lib/time/units";

const week = (messagesAt) => Array.from({ length: 168 }, (_, hour) => messagesAt(hour % 24));
const hours = (gaps) => gaps.map(({ start, end }) => [start / HOUR_MS, end / HOUR_MS]);

test("quiet nights are no gap, and a silent afternoon is", () => {
  const hourly = week((hour) => (hour < 7 ? 0 : 80));
  expect(findGaps(hourly, 0)).toEqual([]);
  expect(hours(findGaps(hourly.fill(0, 62, 64), 0))).toEqual([[62, 64]]);
});

test("a small log has a gap only where it misses a day", () => {
  const hourly = week((hour) => (hour === 12 ? 2 : 0));
  expect(findGaps(hourly, 0)).toEqual([]);
  expect(hours(findGaps(hourly.with(60, 0), 0))).toEqual([[37, 84]]);
});

test("any outage in a busy log is found exactly", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 100 }), fc.integer({ min: 1, max: 60 }), (from, length) => {
      expect(hours(findGaps(week(() => 500).fill(0, from, from + length), 0))).toEqual([
        [from, from + length],
      ]);
    }),
  );
});
