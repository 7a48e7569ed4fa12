import fc from "fast-check";
import { expect, test } from "vitest";
import { rankedPage } from "@/lib/players/ranked-page";

test("a page is that stretch of a stable sort with NaN last", () => {
  const value = fc.oneof(
    fc.integer({ min: -2, max: 2 }),
    fc.double({ noDefaultInfinity: true }),
    fc.constant(Number.NaN),
  );
  fc.assert(
    fc.property(
      fc.array(value, { size: "medium" }),
      fc.boolean(),
      fc.nat(60),
      fc.integer({ min: 1, max: 30 }),
      (values, up, offset, count) => {
        const keys = [...values.keys()];
        const known = keys.filter((key) => !Number.isNaN(values[key]));
        known.sort((a, b) => (up ? 1 : -1) * Math.sign(values[a]! - values[b]!));
        const all = [...known, ...keys.filter((key) => Number.isNaN(values[key]))];
        expect(rankedPage(keys, (key) => values[key]!, up ? "asc" : "desc", offset, count)).toEqual(
          all.slice(offset, offset + count),
        );
      },
    ),
  );
});
