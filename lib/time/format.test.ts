import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { formatAgo, formatDateTime, formatPeriod } from "./format";

const ZONES = ["UTC", "America/New_York", "Asia/Kathmandu", "Australia/Lord_Howe", "Pacific/Kiritimati"];

test("a moment reads as Luxon writes it, in any zone", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1e12, max: 3e12 }), fc.constantFrom(...ZONES), (at, zone) => {
      const expected = DateTime.fromMillis(at, { zone, locale: "en-US" }).toFormat("LLL d, yyyy, HH:mm");
      expect(formatDateTime(at, zone)).toBe(expected);
    }),
  );
});

test("the hour after midnight is 00, on the local day", () => {
  expect(formatDateTime(Date.parse("2026-03-08T05:30Z"), "America/New_York")).toBe("Mar 8, 2026, 00:30");
});

test("a period names each year once", () => {
  expect(formatPeriod({ from: "2026-03-08", to: "2026-03-08" })).toBe("Mar 8, 2026");
  expect(formatPeriod({ from: "2026-03-01", to: "2026-03-08" })).toBe("Mar 1 – Mar 8, 2026");
  expect(formatPeriod({ from: "2026-12-05", to: "2027-01-02" })).toBe("Dec 5, 2026 – Jan 2, 2027");
});

test.each([
  [-5000, "just now"],
  [59_999, "59 seconds ago"],
  [60_000, "1 minute ago"],
  [49 * 3_600_000, "2 days ago"],
])("%d ms back is %s", (age, text) => {
  expect(formatAgo(0, age)).toBe(text);
});
