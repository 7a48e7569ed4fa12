import { randomLcg, randomNormal } from "d3-random";
import { COMPOSITE_WEIGHTS, STATE_METRICS } from "@/lib/game";
import { SliceBuilder } from "@/lib/summaries/slice-builder";
import { bucketsOf, resolvePeriod } from "@/lib/time/period";

const NOW = Date.parse("2026-06-30T12:00Z");
export const PERIOD = resolvePeriod({ from: "2026-06-01", to: "2026-06-28" }, { now: NOW, timeZone: "UTC" });
export const DAYS = bucketsOf(PERIOD, NOW);
export const COHORTS = ["unassigned", "control", "bayesian_phase2"];

type Moment = { day: number; chapter: number; cohort: string; total: number };

type Plant = {
  /** Points added to a Bayesian score. */
  error?: (metric: string, moment: Moment, noise: () => number) => number;
  slowdown?: (day: number) => number;
};

/** Four weeks of simulated play: players of very uneven activity, each with a lasting bias of their own. */
export function simulatedSlices(seed: number, plant: Plant = {}, playerCount = 900) {
  const random = randomLcg(seed);
  const noise = randomNormal.source(random)();
  const pick = (count: number) => Math.floor(random() * count);
  const players = Array.from({ length: playerCount }, (_, key) => ({
    key,
    group: pick(32),
    history: [{ id: 1, cohort: COHORTS[pick(3)], effectiveAt: 0 }],
    chapter: 1 + pick(5),
    total: [0, 0, 20, 90, 250][pick(5)],
    level: 55 + 9 * noise(),
    leans: STATE_METRICS.map(() => 2 * noise()),
    visitChance: Math.min(0.9, 0.1 * Math.exp(0.8 * noise())),
  }));

  return DAYS.map((span, day) => {
    const builder = new SliceBuilder(span, "UTC");
    for (const player of players.filter(({ visitChance }) => random() < visitChance)) {
      for (let left = 1 + pick(3); left > 0; left--) {
        const moment = {
          day,
          chapter: player.chapter,
          cohort: player.history[0].cohort,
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
        builder.add(
          {
            ...scores,
            id: 1,
            at: span.start,
            chapter: player.chapter,
            total_messages: player.total,
            latency,
          },
          player,
        );
      }
    }
    return builder.finish();
  });
}
