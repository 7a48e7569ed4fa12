import { expect, test } from "vitest";
import { instantScale } from "@/components/charts/time-axis";

const TIMES = [1_000, 2_000, 2_000, 900_000];
const scale = instantScale(
  TIMES.map((start) => ({ start })),
  [1_000, 900_000],
  "UTC",
);

test("instants lie evenly, however long the pauses between them", () => {
  expect(scale.slots.map(([place]) => place)).toEqual([0, 1, 2, 3]);
});

test("a moment in a pause is marked at the next instant", () => {
  expect([1_000, 5_000, 900_000].map(scale.placeOf)).toEqual([0, 3, 3]);
});

test("a drag covers the instants around it, and stops at the ends", () => {
  expect(scale.timesOf([0.4, 1.2])).toEqual([1_000, 2_000]);
  expect(scale.timesOf([-1, 7])).toEqual([1_000, 900_000]);
});
