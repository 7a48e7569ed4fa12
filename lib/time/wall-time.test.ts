import { expect, test } from "vitest";
import { momentOf } from "./wall-time";

const CLOCK = { now: Date.parse("2026-12-01T12:00Z"), timeZone: "America/New_York" };

test("a wall time is read in the reporting zone", () => {
  expect(momentOf("2026-03-08T03:30", 0, CLOCK)).toBe(Date.parse("2026-03-08T07:30Z"));
});

test("an untouched time keeps its moment, also in the hour that comes twice", () => {
  const secondTime = Date.parse("2026-11-01T06:30:15Z");
  expect(momentOf("2026-11-01T01:30", secondTime, CLOCK)).toBe(secondTime);
  expect(momentOf(undefined, secondTime, CLOCK)).toBe(secondTime);
});

test.each([
  ["2026-03-08T02:30", "skip this time"],
  ["2026-02-30T10:00", "must be a date and a time"],
  ["", "must be a date and a time"],
  ["0026-03-08T10:00", "between the year 2000"],
  ["2062-03-08T10:00", "a year from now"],
])("%j is refused", (wallTime, message) => {
  expect(() => momentOf(wallTime, 0, CLOCK)).toThrow(message);
});
