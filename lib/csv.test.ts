import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { toCsv } from "./csv";

test("formulas stay text, numbers stay numbers, and Excel is told that it is UTF-8", () => {
  expect(toCsv([["=1+1", -2.5, "-2.5", "café 怒", null, false]])).toBe(
    "\ufeff'=1+1,-2.5,'-2.5,café 怒,,false\n",
  );
});

test("any text comes back whole, and never as a formula", () => {
  const text = fc.string({ unit: fc.constantFrom(..."=+-@\t\r\n\",;' a1é怒") });
  fc.assert(
    fc.property(text, (value) => {
      const [[, read]] = parse(toCsv([["note", value]]), { bom: true });
      expect([value, `'${value}`]).toContain(read);
      expect(read).not.toMatch(/^[=+\-@\t\r]/);
    }),
  );
});
