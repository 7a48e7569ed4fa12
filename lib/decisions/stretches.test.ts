import fc from "fast-check";
import { expect, test } from "vitest";
import { stretchesOf } from "@/lib/decisions/stretches";
import { resolvePeriod } from "@/lib/time/period";
import { MINUTE_MS } from "@/lib/time/units";

test("stretches tile the period up to the signing, and only the last hours are open", () => {
  const moment = fc.integer({ min: Date.parse("2026-01-01"), max: Date.parse("2027-01-01") });
  const zone = fc.constantFrom("UTC", "America/New_York", "Asia/Kathmandu", "Australia/Lord_Howe");
  fc.assert(
    fc.property(moment, zone, fc.constantFrom("24h", "28d"), (now, timeZone, range) => {
      const period = resolvePeriod({ range }, { now, timeZone });
      const stretches = stretchesOf(period, now, now, timeZone);
      expect(stretches.map(({ start }) => start)).toEqual([
        period.start,
        ...stretches.slice(0, -1).map(({ end }) => end),
      ]);
      expect(stretches.at(-1)!.end).toBeGreaterThan(now);
      for (const { start, end, open } of stretches)
        expect(open ? start > now - 65 * MINUTE_MS : end <= now - 5 * MINUTE_MS).toBe(true);
    }),
  );
});
