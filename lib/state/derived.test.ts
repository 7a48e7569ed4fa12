import { expect, test } from "vitest";
import {
  compositeScore,
  dominantPattern,
  isArchived,
  isHighTension,
  isOverSafetyLimit,
  moodOf,
  posteriorSd,
  surpriseTier,
} from "@/lib/state/derived";
import { stateFromPriors } from "@/lib/state/priors";
import { readState } from "@/lib/state/read-state";

// By hand from the game's table of priors: chapter 1 is .30 × 55 + .25 × 40 + .25 × 40 + .20 × 35.
test.each([
  [1, 43.5],
  [2, 52],
  [3, 59.25],
  [4, 66.5],
  [5, 76.5],
])("chapter %i starts at a composite of %f", (chapter, composite) => {
  expect(compositeScore(readState(stateFromPriors(chapter, 0)))).toBeCloseTo(composite, 10);
});

test("the composite needs all four metrics", () => {
  expect(compositeScore(readState({ metrics: { trust: { alpha: 1, beta: 1 } } }))).toBeNull();
});

test("a flat posterior has the uniform distribution's spread", () => {
  expect(posteriorSd({ alpha: 1, beta: 1 })).toBeCloseTo(Math.sqrt(1 / 12), 12);
});

test.each([
  [{ dirichlet: [1, 1, 1, 2] }, "inconsistent"],
  [{ dirichlet: [3, 1, 1, 1] }, "responsive"],
  [{ dirichlet: [1, 3, 3, 1] }, "tied"],
  [{ dirichlet: [3, "1", 1, 1] }, "missing"],
  [{}, "missing"],
])("engagement %j is %s", (engagement, pattern) => {
  expect(dominantPattern(readState({ engagement }))).toBe(pattern);
});

test.each([
  ["guarded", "guarded"],
  ["jealous", "other"],
  ["missing", "other"],
  [null, "missing"],
  [undefined, "missing"],
])("the mood %s counts as %s", (current_state, group) => {
  expect(moodOf(readState({ emotional: { current_state } }))).toBe(group);
});

test("a tier begins at its boundary", () => {
  expect([1.99, 2, 2.99, 3].map(surpriseTier)).toEqual([1, 2, 2, 3]);
});

test("the safety limit and high tension must be exceeded, not just met", () => {
  const valences = [[], [-1, 0, 0, 1], [-1, 0, 1]];
  expect(valences.map((recent_valences) => isOverSafetyLimit(readState({ recent_valences })))).toEqual([
    false,
    false,
    true,
  ]);
  expect([0.5, 0.51].map((tension) => isHighTension(readState({ surprise: { tension } })))).toEqual([
    false,
    true,
  ]);
});

test("only true archives", () => {
  expect([true, false, "yes", undefined].map((archived) => isArchived(readState({ archived })))).toEqual([
    true,
    false,
    false,
    false,
  ]);
});
