import { groups } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { bucketAgreement } from "@/lib/agreement/summary";
import { COMPOSITE_WEIGHTS, EXPERIENCE_BANDS, METRICS, STATE_METRICS } from "@/lib/game";
import { bucketsOf, resolvePeriod } from "@/lib/time/period";
import { momentsOf } from "./sums";

const NOW = Date.parse("2026-06-30T12:00Z");
export const PERIOD = resolvePeriod({ from: "2026-06-01", to: "2026-06-28" }, { now: NOW, timeZone: "UTC" });
export const DAYS = bucketsOf(PERIOD, NOW);
export const COHORTS = ["unassigned", "control", "bayesian_phase2"];

export const experienceOf = (total: number) => EXPERIENCE_BANDS.find(({ last }) => total <= last).id;

type Moment = { player: number; day: number; chapter: number; cohort: string; total: number };

type Plant = {
  /** Points added to a Bayesian score. */
  error?: (metric: string, moment: Moment, noise: () => number) => number;
  slowdown?: (day: number) => number;
};

/** Four weeks of simulated play: players of very uneven activity, each with a lasting bias of their own. */
export function simulatedPlay(seed: number, plant: Plant = {}, playerCount = 900) {
  const random = randomLcg(seed);
  const noise = randomNormal.source(random)();
  const pick = (count: number) => Math.floor(random() * count);
  const players = Array.from({ length: playerCount }, (_, key) => ({
    key,
    group: pick(32),
    cohort: COHORTS[pick(3)],
    chapter: 1 + pick(5),
    total: [0, 0, 20, 90, 250][pick(5)],
    level: 55 + 9 * noise(),
    leans: STATE_METRICS.map(() => 2 * noise()),
    visitChance: Math.min(0.9, 0.1 * Math.exp(0.8 * noise())),
  }));

  return DAYS.map((_, day) => {
    const messages = [];
    for (const player of players.filter(({ visitChance }) => random() < visitChance)) {
      for (let left = 1 + pick(3); left > 0; left--) {
        const moment = {
          player: player.key,
          day,
          chapter: player.chapter,
          cohort: player.cohort,
          total: ++player.total,
        };
        const scores = { det_composite: 0, bay_composite: 0 };
        STATE_METRICS.forEach((metric, index) => {
          scores[`det_${metric}`] = player.level + 2 * noise();
          scores[`bay_${metric}`] =
            scores[`det_${metric}`] +
            player.leans[index] +
            1.5 * noise() +
            (plant.error?.(metric, moment, noise) ?? 0);
          for (const scorer of ["det", "bay"])
            scores[`${scorer}_composite`] += COMPOSITE_WEIGHTS[metric] * scores[`${scorer}_${metric}`];
        });
        const latency =
          8 * Math.exp(0.25 * noise()) * (random() < 0.002 ? 20 : 1) * (plant.slowdown?.(day) ?? 1);
        messages.push({ ...moment, ...scores, latency, group: player.group });
      }
    }
    return messages;
  });
}

// What the engine would answer about those messages. Hundreds of runs cannot each fill a database.

const pairsOf = (messages, metric) =>
  messages.map((message) => [message[`det_${metric}`], message[`bay_${metric}`]]);

export function cubeOf(days, metrics = METRICS) {
  return groups(
    days.flat(),
    ({ chapter, cohort, total }) => `${chapter} ${cohort} ${experienceOf(total)}`,
  ).flatMap(([, messages]) => {
    const [{ chapter, cohort, total }] = messages;
    const byGroup = Array.from({ length: 32 }, (_, group) => messages.filter((each) => each.group === group));
    return metrics.map((metric) => ({
      ...{ metric, chapter, cohort, experience: experienceOf(total) },
      groups: byGroup.map((some) => momentsOf(pairsOf(some, metric))),
      players: messages.map(({ player }) => player),
    }));
  });
}

export function trendOf(days) {
  return days.map((messages, day) => ({
    ...DAYS[day],
    metrics: Object.fromEntries(
      METRICS.map((metric) => [metric, bucketAgreement(momentsOf(pairsOf(messages, metric)))]),
    ),
  }));
}

export function latencyOf(days) {
  const percentiles = (messages) => {
    const sorted = messages.map(({ latency }) => latency).sort((a, b) => a - b);
    const at = (share) => sorted[Math.ceil(share * sorted.length) - 1] ?? null;
    return { count: sorted.length, p50: at(0.5), p99: at(0.99) };
  };
  return {
    ...percentiles(days.flat()),
    trend: days.map((messages, day) => ({ ...DAYS[day], ...percentiles(messages) })),
  };
}
