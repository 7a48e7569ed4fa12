import { expect, test } from "vitest";
import { playerId } from "@/testing/game-rows";
import { reviewCase } from "@/testing/review-rows";
import { shareOf } from "./preference";
import { summariseReviews } from "./report";
import { samplesOf } from "./samples";

const many = (count, first, fields) =>
  Array.from({ length: count }, (_, index) => reviewCase(first + index, fields));
const drawn = (id, fields = {}) => reviewCase(id, { reasons: ["random"], draw: id, ...fields });

// SciPy 1.17: binomtest(wins, wins + losses).proportion_ci()
test.each([
  [8, 2, 0.4439045376923585, 0.9747892736731665],
  [6, 0, 0.5407418735600995, 1],
  [0, 7, 0, 0.4096163972250487],
  [31, 19, 0.47174916305285525, 0.7534989222001401],
])("the interval of %i to %i matches SciPy", (wins, losses, low, high) => {
  expect(shareOf(wins, losses).interval).toEqual([expect.closeTo(low, 9), expect.closeTo(high, 9)]);
});

test("five cases in a row favour nobody, and six do", () => {
  const favoured = (count) => summariseReviews(many(count, 1, { rating: 3 }), false).samples.extreme.favoured;
  expect([favoured(5), favoured(6)]).toEqual([null, "bayesian"]);
});

test("the random sample and the extremes are judged apart", () => {
  const random = [1, 2, 3, 4, 5, 6, 7].map((id) => drawn(id, { rating: 1 }));
  const { answer, samples } = summariseReviews(
    [...random, ...many(9, 10, { rating: 3 }), ...many(2, 20, { rating: 2 })],
    false,
  );
  expect(answer).toBe(
    "Reviewers favour the deterministic scorer in the random sample (7 to 0); reviewers favour the Bayesian scorer among the extremes (9 to 0, with 2 ties).",
  );
  expect(samples.random).toMatchObject({ cases: 7, meanScore: 1.75 });
  expect(samples.extreme.players).toEqual({ deterministic: 0, either: 2, bayesian: 9 });
});

test("results split by chapter and metric, and a player counts once in each", () => {
  const cases = [
    reviewCase(1, { rating: 3, chapter: 1 }),
    reviewCase(2, { rating: 3, chapter: 2, userId: playerId(1) }),
    reviewCase(3, { rating: 1, chapter: 2, metric: "passion" }),
    reviewCase(4, { rating: 1, retired: { correction: "changed", at: 0 } }),
    reviewCase(5),
  ];
  const { counts, samples } = summariseReviews(cases, false);
  expect(counts).toEqual({ unrated: 1, rated: 3, retired: 1, reviewers: 1 });
  expect(samples.extreme).toMatchObject({
    cases: 3,
    players: { deterministic: 1, either: 0, bayesian: 1 },
    byChapter: [
      { chapter: 1, cases: 1, bayesianShare: { value: 1 } },
      { chapter: 2, cases: 2, bayesianShare: { value: 0.5 } },
    ],
    byMetric: [
      { metric: "passion", cases: 1 },
      { metric: "trust", cases: 2, players: { bayesian: 1 } },
    ],
  });
  expect(samples.extreme.byChapterAndMetric).toHaveLength(3);
});

test("ties alone give no share, with the reason", () => {
  const { extreme } = summariseReviews(many(3, 1, { rating: 2 }), false).samples;
  expect(extreme.bayesianShare).toEqual({ value: null, interval: null, reason: "no case leans either way" });
});

test("a draw that was rated as an extreme joins the random sample only when its turn comes", () => {
  const both = drawn(2, { reasons: ["divergence", "random"], rating: 3 });
  const sample = (first, third) =>
    samplesOf([drawn(1, { rating: first }), both, drawn(3, { rating: third })]).random.map(({ id }) => id);
  expect(sample()).toEqual([]);
  expect(sample(1)).toEqual([1, 2]);
  expect(sample(undefined, 1)).toEqual([2, 3]);
  expect(samplesOf([drawn(1), both]).extreme).toEqual([both]);
});
