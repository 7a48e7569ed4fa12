import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_PATH_POINTS, pathsOf } from "@/lib/players/paths";
import { thaw } from "@/lib/reviews/evidence";

const reading = (score: number | null) => (score === null ? -3 : Math.round(100 * score));
const row = (at: number, det: number | null, bay: number | null) => [
  at,
  ...Array(5)
    .fill([reading(det), reading(bay)])
    .flat(),
];
const historyOf = (rows) => thaw(rows, 1);

function extremes(deterministic: (number | null)[], bayesian: (number | null)[]) {
  const gaps = deterministic.map((det, index) =>
    det === null || bayesian[index] === null ? null : Math.abs(det - bayesian[index]!),
  );
  const [det, bay, gap] = [deterministic, bayesian, gaps].map((values) =>
    values.filter((value) => value !== null),
  );
  return [Math.min(...det!), Math.max(...det!), Math.min(...bay!), Math.max(...bay!), Math.max(...gap!)];
}

test("a thinned path keeps the ends, each scorer's extremes and the widest gap of any zoom", () => {
  const score = fc.option(fc.integer({ min: 0, max: 10_000 }).map((hundredths) => hundredths / 100));
  fc.assert(
    fc.property(
      fc.array(fc.tuple(score, score), { minLength: 700, maxLength: 900 }),
      fc.nat(200),
      fc.integer({ min: 400, max: 699 }),
      (scores, since, until) => {
        const history = historyOf(scores.map(([det, bay], at) => row(at, det, bay)));
        const path = pathsOf(history, { since, until }).metrics.trust;
        const inZoom = scores.slice(since, until + 1);
        expect(path.at.length).toBeLessThanOrEqual(MAX_PATH_POINTS);
        expect([path.at[0], path.at.at(-1)]).toEqual([since, until]);
        expect(extremes(path.deterministic, path.bayesian)).toEqual(
          extremes(
            inZoom.map(([det]) => det),
            inZoom.map(([, bay]) => bay),
          ).map((value) => expect.closeTo(value, 9)),
        );
      },
    ),
    { numRuns: 20 },
  );
});

test("one outlier among 15,000 messages is still drawn", () => {
  const rows = Array.from({ length: 15_000 }, (_, at) => row(at, 50, at === 7_777 ? 3 : 50));
  expect(pathsOf(historyOf(rows)).metrics.trust.at).toContain(7_777);
});
