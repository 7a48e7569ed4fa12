import { mean, range } from "d3-array";
import { expect, test } from "vitest";
import { STATE_METRICS } from "@/lib/game";
import { fitAdjustments } from "@/lib/tuning/fit-adjustments";
import { adjustedPlay } from "@/testing/planted-play";
import { cubeOf, simulatedPlay } from "@/testing/simulated-play";

const fit = (days) => fitAdjustments(cubeOf(days, STATE_METRICS));
const maeOf = (days) => mean(days.flat(), (each) => Math.abs(each.bay_composite - each.det_composite));

const PLANTS = {
  "an offset in one chapter": [{ metric: "trust", chapter: 3, offset: -8 }],
  "an offset in every metric of the cold start": [{ experience: "1-10", offset: 4 }],
  "a squeezed metric": [{ metric: "intimacy", scale: 0.7, offset: 16.5 }],
  "a stretched metric": [{ metric: "passion", scale: 1.3, offset: -16.5 }],
  "a stretch and offsets that overlap": [
    { metric: "secureness", scale: 0.7, offset: 12 },
    { metric: "secureness", chapter: 2, offset: -7 },
    { metric: "trust", experience: "201+", offset: 6 },
  ],
};

const plays = range(8).map((run) => simulatedPlay(500 + run));
const unseen = simulatedPlay(499, {}, 1500);

test.each(Object.entries(PLANTS))(
  "recovers nine tenths of the gain from %s, on other players",
  (_, plant) => {
    const spoilt = adjustedPlay(unseen, plant);
    const [worst, best] = [maeOf(spoilt), maeOf(unseen)];
    const fits = plays.map((days) => fit(adjustedPlay(days, plant)));
    const shares = fits.map((found) => (worst - maeOf(adjustedPlay(spoilt, found))) / (worst - best));
    expect(mean(shares)).toBeGreaterThanOrEqual(0.9);
    expect(mean(fits, (found) => found.length)).toBeLessThan(plant.length + 1.5);
  },
  30_000,
);

test("adjusts data with nothing planted in at most 5% of runs", () => {
  const alarms = range(1, 101).filter((seed) => fit(simulatedPlay(seed, {}, 400)).length > 0);
  expect(alarms.length).toBeLessThanOrEqual(5);
}, 60_000);

test("does not extend what it saw in one chapter to the others", () => {
  const days = adjustedPlay(plays[0], [{ metric: "trust", offset: -8 }]);
  expect(fit(days.map((messages) => messages.filter(({ chapter }) => chapter === 3)))).toEqual([
    { metric: "trust", chapter: 3, offset: expect.any(Number) },
  ]);
});
