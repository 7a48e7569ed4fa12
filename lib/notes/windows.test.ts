import fc from "fast-check";
import { expect, test } from "vitest";
import { layoutAt } from "@/lib/summaries/layout";
import { MINUTE_MS } from "@/lib/time/units";
import { WINDOW_DAYS, windowsAround } from "./windows";

const NOW = Date.parse("2026-03-20T15:40Z");

function edges(at, timeZone = "UTC") {
  const { before, after } = windowsAround(Date.parse(at), 7, { now: NOW, timeZone });
  return [before.start, before.end, after.start, after.end].map((edge) =>
    new Date(edge).toISOString().slice(5, 16),
  );
}

test("an older note leaves out its own day, across a clock change", () => {
  expect(edges("2026-03-05T18:00Z", "America/New_York")).toEqual([
    "02-26T05:00",
    "03-05T05:00",
    "03-06T05:00",
    "03-13T04:00",
  ]);
});

test("a note at midnight leaves out nothing", () => {
  expect(edges("2026-03-10T00:00Z")).toEqual(["03-03T00:00", "03-10T00:00", "03-10T00:00", "03-17T00:00"]);
});

test("a note from this morning leaves out only its hour", () => {
  expect(edges("2026-03-20T09:20Z")).toEqual(["03-13T00:00", "03-20T09:00", "03-20T10:00", "03-28T00:00"]);
});

test("the note lies between the two sides, and no edge cuts through a slice", () => {
  const zones = fc.constantFrom("UTC", "America/New_York", "Asia/Kathmandu", "America/Havana");
  fc.assert(
    fc.property(
      fc.integer({ min: -30_000, max: 3_000 }),
      fc.constantFrom(...WINDOW_DAYS),
      zones,
      (minutes, days, timeZone) => {
        const [at, clock] = [NOW + minutes * MINUTE_MS, { now: NOW, timeZone }];
        const { before, after } = windowsAround(at, days, clock);
        expect(before.end <= at && at <= after.start).toBe(true);
        for (const edge of [before.start, before.end, after.start, after.end])
          expect(layoutAt(clock)(edge).start).toBe(edge);
      },
    ),
  );
});
