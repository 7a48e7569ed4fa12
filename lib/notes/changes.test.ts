import { expect, test } from "vitest";
import { cubeOf, latencyOf, simulatedPlay } from "@/testing/simulated-play";
import { changesBetween, outcomeOf } from "./changes";
import { describeChanges, isReal } from "./comparison";
import { latencyDifference } from "./differences";

function changesAroundDay14(days) {
  const cube = (from) => cubeOf(days.slice(from, from + 7));
  const latency = (from) => latencyOf(days.slice(from, from + 7));
  return changesBetween({ before: cube(7), after: cube(15) }, { before: latency(7), after: latency(15) });
}

test("where nothing changed, hardly any comparison says that something did", () => {
  const runs = Array.from({ length: 60 }, (_, seed) => changesAroundDay14(simulatedPlay(seed + 1, {}, 300)));
  expect(runs.flat().filter(({ outcome }) => outcome === "unknown")).toEqual([]);
  expect(runs.filter((changes) => changes.some(isReal)).length).toBeLessThanOrEqual(3);
});

test("a fixed bias and a slowdown are both found and named", () => {
  const plant = {
    error: (metric, { day }) => (metric === "trust" && day < 14 ? -6 : 0),
    slowdown: (day) => (day > 14 ? 1.5 : 1),
  };
  const changes = changesAroundDay14(simulatedPlay(1, plant));
  const byLabel = Object.fromEntries(changes.map((change) => [change.label, change]));

  expect(byLabel["Trust bias"].outcome).toBe("better");
  const [low, high] = byLabel["Trust bias"].change.interval;
  expect(low < 6 && high > 6).toBe(true);
  expect(byLabel["Passion MAE"].outcome).toBe("noise");
  expect(describeChanges(changes, { before: 1, after: 1 })).toMatch(
    /^After this note, trust MAE improved from \d\.\d to 2\.\d, but (median|p99) latency worsened from .* ms; \d other figures also changed\.$/,
  );
});

test("a few slow days are reported, though they are no steady change", () => {
  const changes = changesAroundDay14(
    simulatedPlay(1, { slowdown: (day) => (day === 17 || day === 18 ? 4 : 1) }),
  );
  expect(describeChanges(changes, { before: 1, after: 1 })).toMatch(
    /^No steady change followed this note: p99 latency went from 1\d\.\d ms to [45]\d/,
  );
});

test("too few players give the figures and no outcome", () => {
  const [mae] = changesAroundDay14(simulatedPlay(1, {}, 20));
  expect(mae).toMatchObject({
    outcome: "unknown",
    change: { value: expect.any(Number), reason: expect.stringContaining("needs 30 players") },
  });
});

// statsmodels 0.14.6: WLS([10, 11, 12, 11, 14, 14, 13, 15], add_constant([0] * 4 + [1] * 4), counts).fit().conf_int(0.05)[1]
test("the interval of a latency change matches weighted least squares", () => {
  const side = (p50, days) => ({
    p50,
    count: days.reduce((sum, [, count]) => sum + count, 0),
    trend: days.map(([p50, count]) => ({ p50, count })),
  });
  const before = side(11, [
    [10, 100],
    [11, 200],
    [null, 0],
    [12, 100],
    [11, 100],
  ]);
  const after = side(14, [
    [14, 300],
    [14, 100],
    [13, 100],
    [15, 100],
  ]);
  expect(latencyDifference({ before, after }, "p50", 0.05).change.interval).toEqual([
    expect.closeTo(1.790214402098807, 9),
    expect.closeTo(4.209785597901185, 9),
  ]);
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
  expect(outcomeOf({ before, after, change }, { ideal: 0, least: 0.1, large: 2 })).toBe(outcome);
});
