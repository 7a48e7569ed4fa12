import fc from "fast-check";
import { expect, test } from "vitest";
import { narrowest, shareEqualColumns } from "@/lib/summaries/packed";
import { fromBytes, toBytes } from "@/lib/summaries/packed-bytes";

const wholeNumbers = (length: number) =>
  fc
    .constantFrom([0, 1], [0, 255], [0, 65_536], [0, 2 ** 45], [-5, 5])
    .chain(([min, max]) => fc.array(fc.integer({ min, max }), { minLength: length, maxLength: length }));

test("a table of any widths and length reads back with the same numbers", () => {
  const tables = fc.nat(9).chain((length) => fc.array(wholeNumbers(length), { minLength: 4, maxLength: 8 }));
  fc.assert(
    fc.property(tables, (table) => {
      const [segments, starts, key, ...rest] = table.map(narrowest);
      const columns = shareEqualColumns(Object.fromEntries(rest.map((column, at) => [`c${at}`, column])));
      const read = fromBytes(toBytes({ segments, starts, key, columns }));
      const arrays = [read.segments, read.starts, read.key, ...Object.values(read.columns)];
      expect(arrays.map((array) => [...array])).toEqual(table);
    }),
  );
});
