import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { SliceBuilder } from "@/lib/summaries/slice-builder";
import { DAY_MS } from "@/lib/time/units";
import { chooseCases } from "./choose";

const PLAYERS = 150;

/** The higher a player's key, the further apart the scorers are. */
function divergingSlices() {
  const builder = new SliceBuilder({ start: 0, end: DAY_MS }, "UTC");
  for (let key = 0; key < PLAYERS; key++)
    for (let count = 0; count < 10 + (key % 7) * 5; count++)
      builder.add(
        { id: 1, at: 0, chapter: 2, det_trust: 40, bay_trust: 41 + key / 10 },
        { key, group: 0, history: [] },
      );
  return [builder.finish()];
}

const SLICES = divergingSlices();
function choose(queued, random) {
  const steps = chooseCases(SLICES, queued, random);
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}
const keysOf = (choices, reason) =>
  choices.filter((choice) => choice.reason === reason).map(({ key }) => key);
const range = (first, count) => Array.from({ length: count }, (_, index) => first + index);
const queued = (keys, fields) =>
  keys.map((key) => ({ key, chapter: 2, rated: false, drawn: false, ...fields }));

test("the largest divergences are topped up as they get rated", () => {
  expect(keysOf(choose([], randomLcg(1)), "divergence")).toEqual(range(140, 10).reverse());
  const rated = queued([149, 145], { rated: true });
  expect(keysOf(choose(rated, randomLcg(1)), "divergence")).toEqual([
    148, 147, 146, 144, 143, 142, 141, 140, 139, 138,
  ]);
});

test("a draw is made once, and only rated ones are replaced", () => {
  const earlier = [
    ...queued(range(0, 100), { drawn: true, rated: true }),
    ...queued(range(100, 26), { drawn: true }),
  ];
  const keys = keysOf(choose(earlier, randomLcg(2)), "random");
  expect(new Set(keys).size).toBe(4);
  expect(Math.min(...keys)).toBeGreaterThanOrEqual(126);
});

test("extremes, rated or not, are drawn as often as anyone else", () => {
  const random = randomLcg(3);
  const rated = queued(range(140, 10), { rated: true });
  const draws = range(0, 1_000).flatMap(() => keysOf(choose(rated, random), "random").slice(0, 30));
  // Each ten players expect 2,000 of the 30,000 draws, with a standard deviation of 39.
  for (let first = 0; first < PLAYERS; first += 10) {
    const count = draws.filter((key) => key >= first && key < first + 10).length;
    expect(Math.abs(count - 2_000)).toBeLessThan(140);
  }
});
