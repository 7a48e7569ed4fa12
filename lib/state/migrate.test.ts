import { expect, test } from "vitest";
import { migrateState } from "@/lib/state/migrate";

const upgrades = [2, 3].map((to) => (document) => ({ ...document, steps: [...document.steps, to] }));

test("a document without a version is stamped, and keeps its other keys", () => {
  expect(migrateState({ extra: 1, meta: { chapter: 2 } }, 1)).toEqual({
    extra: 1,
    meta: { chapter: 2, schema_version: 1 },
  });
});

test.each([
  [1, [2, 3], 3],
  [2, [3], 3],
  [3, [], 3],
  [4, [], 4],
])("version %i takes the upgrades %j and ends at %i", (from, steps, schema_version) => {
  expect(migrateState({ steps: [] }, from, upgrades)).toEqual({ steps, meta: { schema_version } });
});
