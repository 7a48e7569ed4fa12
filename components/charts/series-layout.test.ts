import { expect, test } from "vitest";
import { isIsolated, placeSeries, splitAtPartial } from "./series-layout";

test("bars stack on bars, downward when negative, and leave lines alone", () => {
  const placed = placeSeries([
    { kind: "bar", values: [1, null, -2] },
    { values: [9, 9, 9] },
    { kind: "bar", values: [2, 3, 4] },
  ]);
  expect(placed.map(({ extents }) => extents)).toEqual([
    [[0, 1], null, [0, -2]],
    undefined,
    [
      [1, 3],
      [0, 3],
      [0, 4],
    ],
  ]);
});

test("only the stretch into a partial bucket is dashed", () => {
  expect(splitAtPartial([1, 2, 3, 4], [{}, {}, {}, { partial: true }])).toEqual({
    solid: [1, 2, 3, null],
    dashed: [null, null, 3, 4],
  });
});

test("a value with no neighbour is isolated, and zero is a neighbour", () => {
  const values = [60, null, 62, 0];
  expect([0, 2, 3].map((index) => isIsolated(values, index))).toEqual([true, false, false]);
});
