import fc from "fast-check";
import { expect, test } from "vitest";
import { leaningOf, scoreOf } from "./score";

const votes = (ratings, leads = []) =>
  ratings.map((rating, id) => ({ id, reviewerId: `r${id}`, rating, lead: leads.includes(id) }));

test.each([
  [[], null],
  [[3], 9 / 4],
  [[1], 7 / 4],
  [[3, 3, 1], 13 / 6],
])("ratings %j score %d", (ratings, score) => {
  expect(scoreOf(votes(ratings))).toBe(score);
});

test("the latest lead rating stands, whoever rated before or after", () => {
  expect(scoreOf(votes([3, 3, 1, 3], [0, 2]))).toBe(1);
});

test("without a lead, a case leans the way of the majority and never reaches either end", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(1, 2, 3), { minLength: 1, maxLength: 40 }), (ratings) => {
      const score = scoreOf(votes(ratings));
      const count = (rating) => ratings.filter((given) => given === rating).length;
      expect(leaningOf(score)).toBe(
        ["deterministic", "either", "bayesian"][1 + Math.sign(count(3) - count(1))],
      );
      expect(Math.abs(score - 2)).toBeLessThan(1);
    }),
  );
});
