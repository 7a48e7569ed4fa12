import { expect, test } from "vitest";
import { factsOf, freeze } from "./evidence";

const SCORES = ["composite", "intimacy", "passion", "trust", "secureness"].flatMap((metric) => [
  `det_${metric}`,
  `bay_${metric}`,
]);
const row = (at, scores) => ({
  id: 1,
  at,
  chapter: 2,
  ...Object.fromEntries(SCORES.map((name, index) => [name, scores[index] ?? null])),
});

test("the stored form of a message stays as it is", () => {
  const frozen = [row(1.5, ["1", "2", "3", "4", "5", "6", "7.25", "NaN", "101"])].map(freeze);
  expect(frozen).toEqual([[1.5, 100, 200, 300, 400, 500, 600, 725, -2, -1, -3]]);
});

test("a case asks about the widest gap, unless only one composite reached the threshold", () => {
  const facts = (peak) =>
    factsOf([row(1, ["50", peak, "40", "30"]), row(2, ["59", "59", "40", "44"])].map(freeze), 2);
  expect(facts("59.99")).toEqual({
    metric: "intimacy",
    disagreement: null,
    pairs: 2,
    bias: -3,
    mae: 7,
    firstAt: 1,
    lastAt: 2,
  });
  expect(facts("60")).toMatchObject({ metric: "composite", disagreement: "premature", mae: 5 });
  expect(factsOf([], 2)).toBeUndefined();
});
