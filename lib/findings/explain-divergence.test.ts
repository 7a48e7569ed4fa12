import { randomInt, randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { CUBE_ALONE, explainDivergence } from "@/lib/findings/explain-divergence";
import { findDivergenceShifts, findLatencyShifts } from "@/lib/findings/shifts";
import { EXPERIENCE_BANDS, STATE_METRICS } from "@/lib/game";
import { isWithin } from "@/lib/time/period";
import {
  COHORTS,
  cubeOf,
  DAYS,
  experienceOf,
  latencyOf,
  PERIOD,
  simulatedPlay,
  trendOf,
} from "@/testing/simulated-play";

function investigate(seed: number, plant = {}) {
  const days = simulatedPlay(seed, plant);
  const shifts = findDivergenceShifts(PERIOD, trendOf(days)).map((shift) => ({
    ...shift,
    cube: cubeOf(
      days.filter((_, day) => isWithin(DAYS[day], shift)),
      [shift.metric],
    ),
  }));
  return {
    found: [
      ...explainDivergence(cubeOf(days), { ...CUBE_ALONE, shifts }),
      ...findLatencyShifts(PERIOD, latencyOf(days).trend),
    ],
  };
}

const seeds = (count: number, from: number) => Array.from({ length: count }, (_, run) => from + run);

test("a biased segment and a shift, planted at random, come out on top in at least 90% of runs", () => {
  const hits = seeds(60, 1000).filter((seed) => {
    const pick = randomInt.source(randomLcg(seed + 0.5));
    const choices = {
      chapter: pick(1, 6)(),
      experience: EXPERIENCE_BANDS[pick(4)()].id,
      cohort: COHORTS[pick(3)()],
    };
    const dimensions = [
      ["chapter"],
      ["experience"],
      ["cohort"],
      ["chapter", "cohort"],
      ["experience", "cohort"],
      ["chapter", "experience"],
    ][pick(6)()];
    const place = {
      metric: STATE_METRICS[pick(4)()],
      ...Object.fromEntries(dimensions.map((name) => [name, choices[name]])),
    };
    const [points, shifted, shiftDay, slowDay] = [
      pick(2)() ? 6 : -6,
      STATE_METRICS[pick(4)()],
      pick(5, 24)(),
      pick(5, 24)(),
    ];

    const { found } = investigate(seed, {
      error: (metric, moment) => {
        const here = { ...moment, metric, experience: experienceOf(moment.total) };
        const isBiased = Object.entries(place).every(([name, value]) => here[name] === value);
        return (isBiased ? points : 0) + (metric === shifted && moment.day >= shiftDay ? 4 : 0);
      },
      slowdown: (day) => (day >= slowDay && day < slowDay + 3 ? 2 : 1),
    });
    const top = found.slice(0, 2);
    return (
      top.some(
        (finding) =>
          finding.kind === "bias" &&
          JSON.stringify(finding.place, Object.keys(finding.place).sort()) ===
            JSON.stringify(place, Object.keys(place).sort()),
      ) &&
      top.some(
        (finding) =>
          finding.kind === "divergenceShift" &&
          finding.metric === shifted &&
          finding.from === DAYS[shiftDay].bucket,
      ) &&
      found.some(
        (finding) =>
          finding.kind === "latencyShift" &&
          finding.from === DAYS[slowDay].bucket &&
          finding.to === DAYS[slowDay + 2].bucket,
      )
    );
  });
  expect(hits.length / 60).toBeGreaterThanOrEqual(0.9);
});

test("data with nothing planted yields a finding in at most 5% of runs", () => {
  const alarms = seeds(100, 1).filter((seed) => investigate(seed).found.length > 0);
  expect(alarms.length / 100).toBeLessThanOrEqual(0.05);
});

test("noise in every metric during the cold start is one finding", () => {
  const { found } = investigate(8, { error: (_, { total }, noise) => (total <= 10 ? 5 * noise() : 0) });
  expect(found[0]).toMatchObject({ kind: "scatter", place: { experience: "1-10" } });
  expect(found[0].alsoIn).toHaveLength(3);
});

test("a steady drift is not called a shift", () => {
  const { found } = investigate(9, { slowdown: (day) => 1 + day / 20 });
  expect(found).toEqual([]);
});

test("metrics that lean alike in one place are one finding", () => {
  const { found } = investigate(8, {
    error: (metric, { total }) => (total <= 10 && metric !== "secureness" ? -6 : 0),
  });
  expect(found).toMatchObject([
    { kind: "bias", place: { experience: "1-10" }, alsoIn: { length: 2 }, effects: { length: 3 } },
  ]);
});

test("each incident is named with its own days, whatever the range cuts off", () => {
  const slowdown = (day) => (day >= 8 && day < 11 ? 6 : day >= 17 && day < 19 ? 4 : 1);
  const { trend } = latencyOf(simulatedPlay(3, { slowdown }));
  const found = (first, last) =>
    findLatencyShifts({ start: DAYS[first].start, end: DAYS[last].end }, trend).map(
      ({ from, to, usual, shifted }) => [from, to, Math.round(shifted / usual)],
    );
  const [early, late] = [
    ["2026-06-09", "2026-06-11", 6],
    ["2026-06-18", "2026-06-19", 4],
  ];
  expect([found(0, 27), found(0, 9), found(9, 15), found(12, 15)]).toEqual([
    [early, late],
    [early],
    [early],
    [],
  ]);
});
