import { STATE_METRICS } from "@/lib/game";

/** The state columns that have a histogram. */
export const MEASURES = [
  "composite",
  ...STATE_METRICS,
  "skip",
  "acuteStress",
  "chronicStress",
  "tension",
] as const;
export type StateMeasure = (typeof MEASURES)[number];

export const BINS = 20;

/** Where the histogram ends. Stress and tension can go higher, and the last bin holds those too. */
export const MEASURE_TOPS: Record<StateMeasure, number> = {
  composite: 100,
  intimacy: 100,
  passion: 100,
  trust: 100,
  secureness: 100,
  skip: 1,
  acuteStress: 1,
  chronicStress: 1,
  tension: 1,
};

export function binEdges(measure: StateMeasure, bin: number): [low: number, high: number] {
  return [(bin * MEASURE_TOPS[measure]) / BINS, ((bin + 1) * MEASURE_TOPS[measure]) / BINS];
}
