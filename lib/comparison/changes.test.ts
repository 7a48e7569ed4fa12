import { flatRollup, sum } from "d3-array";
import { expect, test } from "vitest";
import { cubeOf, experienceOf, latencyOf, simulatedPlay } from "@/testing/simulated-play";
import { changesBetween, isReal, outcomeOf } from "./changes";
import { describeChanges } from "./comparison";
import { thresholdDifference, weightedPercentile } from "./differences";
import { bothSides, mixFactors } from "./mix";

const stratumOf = ({ chapter, total }) => `${chapter} ${experienceOf(total)}`;

function compare(sides) {
  const factors = mixFactors(
    bothSides(sides, (days) =>
      flatRollup(days.flat(), (all) => all.length, stratumOf).map(([experience, messages]) => ({
        chapter: 0,
        experience,
        messages,
      })),
    ),
  );
  const sideOf = (side) => {
    const factorOf = new Map(factors[side].map(({ experience, factor }) => [experience, factor]));
    const rows = sides[side].flat().map((each) => ({
      group: each.group,
      latency: 100 * each.latency,
      messages: factorOf.get(stratumOf(each)),
    }));
    const counts = rows.toSorted((a, b) => a.latency - b.latency);
    const [p50, p99] = [0.5, 0.99].map((share) => weightedPercentile(counts, share));
    const above = (some, least) => sum(some, ({ latency, messages }) => (latency > least ? messages : 0));
    const groups = flatRollup(
      rows,
      (some) => ({ messages: above(some, 0), p50: above(some, p50), p99: above(some, p99) }),
      ({ group }) => group,
    );
    return {
      cube: cubeOf(sides[side]),
      thresholds: [],
      latency: { summary: latencyOf(sides[side]), counts, groups: groups.map(([, sums]) => sums) },
    };
  };
  const changes = changesBetween({ before: sideOf("before"), after: sideOf("after") });
  const answer = describeChanges({ changes, messages: { before: 1, after: 1 } }, { change: "after it" });
  return { changes, answer, ...Object.fromEntries(changes.map((change) => [change.label, change])) };
}

const aroundDay14 = (days) => compare({ before: days.slice(7, 14), after: days.slice(15, 22) });

test("where nothing changed, hardly any comparison says that something did", () => {
  const runs = Array.from({ length: 20 }, (_, seed) => aroundDay14(simulatedPlay(seed + 1, {}, 300)));
  expect(runs.map((run) => run["Trust average gap"].outcome)).not.toContain("unknown");
  expect(runs.filter(({ changes }) => changes.some(isReal)).length).toBeLessThanOrEqual(1);
});

test("a fixed bias and a slowdown are both found and named", () => {
  const found = aroundDay14(
    simulatedPlay(1, {
      error: (metric, { day }) => (metric === "trust" && day < 14 ? -6 : 0),
      slowdown: (day) => (day > 14 ? 1.5 : 1),
    }),
  );
  const [low, high] = found["Trust bias"].change.interval;
  expect([found["Trust bias"].outcome, low < 6 && high > 6, found["Passion average gap"].outcome]).toEqual([
    "better",
    true,
    "noise",
  ]);
  expect(found.answer).toMatch(
    /^After it, trust average gap improved from \d\.\d to 2\.\d, but (median|p99) latency worsened/,
  );
});

test("players who merely leave a bad chapter change nothing at the same mix", () => {
  const days = simulatedPlay(2, {
    error: (metric, { chapter }) => (metric === "trust" && chapter === 3 ? -12 : 0),
  });
  const after = days
    .slice(14)
    .map((day) => day.filter(({ chapter, player }) => chapter !== 3 || player % 4 === 0));
  const found = compare({ before: days.slice(0, 14), after });
  expect(found["Trust average gap"].before - found["Trust average gap"].after).toBeGreaterThan(1);
  expect(found.changes.filter(isReal)).toEqual([]);
});

test.each([2, 3, 7])(
  "a p99 that was high on %d days of 7 has improved, however many they were",
  (slowDays) => {
    const found = aroundDay14(
      simulatedPlay(1, { slowdown: (day) => (day < 14 && day >= 14 - slowDays ? 4 : 1) }, 2_500),
    );
    expect(found["p99 latency"]).toMatchObject({
      outcome: "better",
      caveat: slowDays < 7 ? expect.stringContaining("a few days") : null,
    });
  },
);

test("too few players give the figures and no outcome", () => {
  expect(aroundDay14(simulatedPlay(1, {}, 20)).changes[0]).toMatchObject({
    outcome: "unknown",
    change: { value: expect.any(Number), reason: expect.stringContaining("needs 30 players") },
  });
});

test("thresholds compare as Mantel and Haenszel's risk difference", () => {
  const side = (...chapters) =>
    chapters.map(([reached, premature], index) => ({
      chapter: index + 1,
      group: index,
      reached,
      premature,
      missed: 0,
    }));
  const found = thresholdDifference(
    { before: side([100, 10], [20, 10]), after: side([25, 0], [80, 20]) },
    "premature",
    0.05,
  );
  // The chapters weigh 100 × 25 / 125 = 20 and 20 × 80 / 100 = 16.
  expect(found).toMatchObject({
    before: 20 / 120,
    after: 20 / 105,
    change: { value: expect.closeTo((20 * -0.1 + 16 * -0.25) / 36, 7) },
  });
});

test.each([
  [-6, -1, 0.5, "better"],
  [1, -6, 0.5, "worse"],
  [-3, 3.1, 0.5, "moved"],
  [2, 2.4, 0.5, "noise"],
  [2, 5, 4, "swing"],
  [2, 2.05, 0.01, "tiny"],
])("a bias going from %d to %d, give or take %d, is %s", (before, after, reach, outcome) => {
  const value = after - before;
  const change = { value, interval: [value - reach, value + reach] };
  expect(outcomeOf({ atSameMix: { before, after }, change }, { ideal: 0, least: 0.1, large: 2 })).toBe(
    outcome,
  );
});
