import {
  BOSS_THRESHOLDS,
  CHAPTERS,
  type Chapter,
  COMPOSITE_WEIGHTS,
  STATE_METRICS,
  type StateMetric,
} from "@/lib/game";
import { type Moment, momentAt, type PlayerLog } from "@/lib/players/history";
import { SCALE } from "@/lib/summaries/reading";

/** How one chapter's race to the boss threshold went, over the messages with a composite pair. */
export type Boss = {
  chapter: Chapter;
  threshold: number;
  pairs: number;
  /** Premature and missed as on the agreement page. Early and late: both got there, but not together. */
  outcome: "premature" | "missed" | "early" | "late" | "together" | "neither";
  /** The first message at which each scorer reached it. */
  deterministic: Moment | null;
  bayesian: Moment | null;
  /** By how many pairs the Bayesian scorer was first, where both got there. */
  lead: number | null;
  /** The metric that did most to put one scorer there before the other, and its difference then. */
  driver: { metric: StateMetric; difference: number } | null;
};

function driverOf({ scores }: Moment): Boss["driver"] {
  const sign = Math.sign(scores.composite.difference!);
  const push = (metric: StateMetric): number =>
    sign * COMPOSITE_WEIGHTS[metric] * (scores[metric].difference ?? 0);
  const metric = STATE_METRICS.toSorted((a, b) => push(b) - push(a))[0]!;
  return push(metric) > 0 ? { metric, difference: scores[metric].difference! } : null;
}

function outcomeOf(deterministic: boolean, bayesian: boolean, lead: number | null): Boss["outcome"] {
  if (lead !== null) return lead === 0 ? "together" : lead > 0 ? "early" : "late";
  if (bayesian) return "premature";
  return deterministic ? "missed" : "neither";
}

/** The message at which the first scorer got there alone. */
export function partingOf({ outcome, deterministic, bayesian }: Omit<Boss, "driver">): Moment | null {
  if (outcome === "premature" || outcome === "early") return bayesian;
  return outcome === "missed" || outcome === "late" ? deterministic : null;
}

function bossOf(history: PlayerLog, chapter: Chapter): Boss {
  const threshold = BOSS_THRESHOLDS[chapter];
  const { chapter: chapters, "deterministic.composite": old, "bayesian.composite": shadow } = history;
  const positions: number[] = [];
  for (let index = 0; index < chapters.length; index++) {
    if (chapters[index] === chapter && old[index]! >= 0 && shadow[index]! >= 0) positions.push(index);
  }
  const firstOf = (scores: number[]): number =>
    positions.findIndex((index) => scores[index]! >= threshold * SCALE);
  const momentOf = (pair: number): Moment | null => (pair < 0 ? null : momentAt(history, positions[pair]!));

  const [deterministic, bayesian] = [firstOf(old), firstOf(shadow)];
  const lead = deterministic < 0 || bayesian < 0 ? null : deterministic - bayesian;
  const race = {
    chapter,
    threshold,
    pairs: positions.length,
    outcome: outcomeOf(deterministic >= 0, bayesian >= 0, lead),
    deterministic: momentOf(deterministic),
    bayesian: momentOf(bayesian),
    lead,
  };
  const parting = partingOf(race);
  return { ...race, driver: parting && driverOf(parting) };
}

export function bossesOf(history: PlayerLog): Boss[] {
  return CHAPTERS.map((chapter) => bossOf(history, chapter)).filter((boss) => boss.pairs > 0);
}
