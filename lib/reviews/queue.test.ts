import { expect, test } from "vitest";
import { reviewCase } from "@/testing/review-rows";
import { placeOf, queueOf } from "./queue";

const CASES = [
  reviewCase(1, { reasons: ["divergence"], mae: 8 }),
  reviewCase(2, { reasons: ["divergence"], mae: 20, rating: 3 }),
  reviewCase(3, { reasons: ["random"], draw: 9, chapter: 2 }),
  reviewCase(4, { reasons: ["random"], draw: 7 }),
  reviewCase(5, { reasons: ["threshold"], mae: 6 }),
  reviewCase(6, { mae: 1, rating: 1, retired: { correction: "removed", at: 0 } }),
];
const ids = (view, reader, after) => queueOf(CASES, view, reader, after).map(({ id }) => id);

test("the kinds take turns, extremes by size and draws in their order", () => {
  expect(ids({}, "bob")).toEqual([5, 2, 4, 1, 3]);
});

test("a reader's queue leaves out what they rated, and goes on behind a skipped case", () => {
  expect(ids({}, "ann")).toEqual([5, 4, 1, 3]);
  expect(ids({}, "ann", 4)).toEqual([1, 3, 5]);
  expect(ids({}, "ann", 2)).toEqual([4, 1, 3, 5]);
});

test.each([
  [{ pick: "random" }, [4, 3]],
  [{ pick: "extreme" }, [5, 2, 1]],
  [{ chapter: 2 }, [3]],
  [{ show: "rated" }, [2]],
  [{ show: "retired" }, [6]],
  [{ show: "all", player: CASES[5].userId }, [6]],
])("the view %j holds %j", (view, expected) => {
  expect(ids(view, "bob")).toEqual(expected);
});

test("going back walks through the reader's own ratings, the latest first", () => {
  const back = (id) => placeOf(CASES[id - 1], CASES, {}, "ann").lastRated?.id;
  expect([back(1), back(6), back(2)]).toEqual([6, 2, undefined]);
});
