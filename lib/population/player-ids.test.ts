import fc from "fast-check";
import { expect, test } from "vitest";
import { idOf, idSearch, keyOf } from "@/lib/population/player-ids";
import { keepInRoster, rosterFor, updateRoster } from "@/lib/population/roster";

const hex = (digits: string, minLength: number, maxLength = minLength) =>
  fc.string({ unit: fc.constantFrom(...digits), minLength, maxLength });
/** Few distinct digits, so that ids share long beginnings and searches hit. */
const id = hex("0af", 32).map((text) => text.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"));

test("packed ids read back, sort, are found and are searched as their strings are", () => {
  const lists = fc.uniqueArray(id, { minLength: 2, maxLength: 40 });
  fc.assert(
    fc.property(lists, fc.nat(40), hex("0af-", 1, 7), ([erased, ...ids], cut, text) => {
      const rows = [...ids, erased].map((each, key) => ({ key, id: each, cohort: null, phase: null }));
      const first = rosterFor(rows.length);
      updateRoster(first, rows.slice(0, cut));
      const roster = rosterFor(rows.length + 5, first);
      updateRoster(roster, rows.slice(cut >> 1));
      keepInRoster(roster, [...ids.keys()]);

      expect(Array.from(roster.inIdOrder, (key) => idOf(roster.ids, key))).toEqual(ids.toSorted());
      expect([...ids, erased].map((each) => keyOf(roster.ids, roster.inIdOrder, each))).toEqual([
        ...ids.keys(),
        undefined,
      ]);
      expect([...ids.keys()].map(idSearch(roster.ids, text))).toEqual(
        ids.map((each) => each.replaceAll("-", "").includes(text.replaceAll("-", ""))),
      );
    }),
  );
});
