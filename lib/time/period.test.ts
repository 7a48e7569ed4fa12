import fc from "fast-check";
import { expect, test } from "vitest";
import { bucketsOf, resolvePeriod } from "@/lib/time/period";
import { HOUR_MS } from "@/lib/time/units";
import { RANGES } from "@/lib/view";

/** Clock changes of every awkward kind: at midnight, by half an hour, and at a quarter-hour offset. */
const CHANGES = [
  ["America/New_York", "2026-03-08T07:00Z"],
  ["America/New_York", "2026-11-01T06:00Z"],
  ["America/Santiago", "2026-09-06T04:00Z"],
  ["America/Santiago", "2026-04-05T03:00Z"],
  ["America/Havana", "2026-11-01T05:00Z"],
  ["Australia/Lord_Howe", "2026-04-04T15:00Z"],
  ["Australia/Lord_Howe", "2026-10-03T15:30Z"],
  ["Pacific/Chatham", "2026-09-26T14:00Z"],
];

const clocks = fc
  .tuple(
    fc.constantFrom(...CHANGES),
    fc.oneof(fc.integer({ min: -8, max: 8 }), fc.integer({ min: -100, max: 300 })),
  )
  .map(([[timeZone, change], quarters]) => ({
    timeZone,
    now: Date.parse(change) + (quarters * HOUR_MS) / 4 + 1000,
  }));

test("around any clock change, buckets tile the range", () => {
  fc.assert(
    fc.property(clocks, fc.constantFrom(...RANGES.slice(0, 2)), (clock, range) => {
      const period = resolvePeriod({ range }, clock);
      const buckets = bucketsOf(period, clock.now);
      const dayAt = new Intl.DateTimeFormat("sv", { timeZone: clock.timeZone }).format;

      expect(buckets.map(({ start }) => start)).toEqual([
        period.start,
        ...buckets.slice(0, -1).map(({ end }) => end),
      ]);
      expect(buckets.filter(({ partial }) => partial)).toEqual([buckets.at(-1)]);
      expect(new Set(buckets.map(({ bucket }) => bucket)).size).toBe(buckets.length);
      for (const { start, end, bucket } of buckets) {
        expect([dayAt(start), dayAt(end - 1)]).toEqual([bucket.slice(0, 10), bucket.slice(0, 10)]);
      }
    }),
    { numRuns: 400 },
  );
});

test("a preset holds its whole days and today", () => {
  const clock = { now: Date.parse("2026-03-20T01:00Z"), timeZone: "America/New_York" };
  expect(resolvePeriod({ range: "7d" }, clock)).toMatchObject({
    from: "2026-03-12",
    to: "2026-03-19",
    unit: "day",
  });
  expect(resolvePeriod({ from: "2026-03-18" }, clock)).toMatchObject({ to: "2026-03-19", unit: "hour" });
  expect(() => resolvePeriod({ from: "2026-03-20" }, clock)).toThrow("is after");
});
