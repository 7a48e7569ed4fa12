import { range } from "d3-array";
import { expect, test } from "vitest";
import { kaplanMeier, logRank, medianOf, survivalAt } from "./survival";

// Expected values are from lifelines 0.30.3, with these people as T, E and L.
const PEOPLE = range(60).map((i) => {
  const time = 1 + ((i * 7) % 23) + (i % 2) * 4;
  return { time, happened: i % 3 !== 0, entry: i % 5 === 0 ? Math.floor(time / 2) : 0, even: i % 2 === 0 };
});

function durations(people, late = false) {
  const sorted = (test, field) => Float64Array.from(people.filter(test), (person) => person[field]).sort();
  return {
    events: sorted(({ happened }) => happened, "time"),
    censored: sorted(({ happened }) => !happened, "time"),
    entries: sorted(({ entry }) => late && entry > 0, "entry"),
  };
}

// KaplanMeierFitter().fit(T, E, entry=L): predict(t), confidence_interval_, and median_survival_times of both.
test.each([
  {
    late: false,
    points: [
      [2, 0.9494252873563229, 0.8513272645246656, 0.9834054453906287],
      [7.5, 0.8281585303342288, 0.7040042967615808, 0.9036670036283726],
      [14, 0.6047555510193741, 0.46295329960347864, 0.7200476807299723],
      [26, 0.15387173300001877, 0.05069471862695463, 0.3088967523481932],
    ],
    median: { median: 17, low: 13, high: 21 },
  },
  {
    late: true,
    points: [
      [2, 0.9396084964598087, 0.8243540619635619, 0.9801114530943837],
      [7.5, 0.8044868189907429, 0.667172270846654, 0.8896344584397928],
      [14, 0.5782156595286219, 0.43374663993148327, 0.6981877535686143],
      [26, 0.14711902260251855, 0.04845761283298932, 0.2971869251173684],
    ],
    median: { median: 16, low: 12, high: 20 },
  },
])("the curve, its band and its median match lifelines (late entries: $late)", ({ late, points, median }) => {
  const curve = kaplanMeier(durations(PEOPLE, late));
  for (const [time, ...expected] of points) {
    const { share, band } = survivalAt(curve, time);
    expect([share, ...band]).toEqual(expected.map((value) => expect.closeTo(value, 10)));
  }
  expect(medianOf(curve)).toEqual(median);
});

test("the log-rank test matches lifelines' logrank_test", () => {
  const { z, p } = logRank(durations(PEOPLE.filter(({ even }) => even)), durations(PEOPLE));
  expect([z, p]).toEqual([
    expect.closeTo(Math.sqrt(4.575746256590876), 10),
    expect.closeTo(0.032427618745853586, 10),
  ]);
});

test("a curve at one half exactly has its median there, and one above it has none", () => {
  const curveOf = (events) =>
    kaplanMeier(durations(range(1, 51).map((time) => ({ time, happened: time <= events }))));
  expect([medianOf(curveOf(25)).median, medianOf(curveOf(24)).median]).toEqual([25, null]);
  expect(survivalAt(curveOf(24), 51)).toBeNull();
});
