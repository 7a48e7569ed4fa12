import { formatPoints } from "@/lib/format";
import { BOSS_THRESHOLDS } from "@/lib/game";
import type { LogCorrection, Reason, ReviewCase } from "@/lib/reviews/case";
import type { SampleName } from "@/lib/reviews/samples";
import type { Leaning, Rating } from "@/lib/reviews/score";

export const RATING_LABELS: Record<Rating, string> = {
  1: "Deterministic is right",
  2: "Either would do",
  3: "Bayesian is right",
};

export const LEANING_LABELS: Record<Leaning, string> = {
  deterministic: "Deterministic",
  either: "Either",
  bayesian: "Bayesian",
};

export const REASON_LABELS: Record<Reason, string> = {
  threshold: "Threshold disagreement",
  divergence: "Large divergence",
  random: "Random sample",
};

export const SAMPLE_LABELS: Record<SampleName, string> = {
  random: REASON_LABELS.random,
  extreme: "Extremes",
};

export const CORRECTION_LABELS: Record<LogCorrection, string> = {
  changed: "the scores of some of its messages were changed",
  removed: "some of its messages were deleted, or moved to another time or chapter",
  added: "messages were added in between its own",
};

/** A bias below this share of the MAE means that the difference goes both ways. */
const ONE_SIDED = 0.8;

export function describeCase({ disagreement, chapter, metric, bias, mae }: ReviewCase): string {
  if (disagreement) {
    const scorer = disagreement === "premature" ? "Bayesian" : "deterministic";
    return `Only the ${scorer} composite reached chapter ${chapter}'s boss threshold of ${BOSS_THRESHOLDS[chapter]}.`;
  }
  if (mae === 0) return `The scorers agree on every message in chapter ${chapter}.`;
  if (Math.abs(bias) < ONE_SIDED * mae)
    return `The scorers are ${formatPoints(mae)} points apart on ${metric} in chapter ${chapter}, in both directions.`;
  return `Bayesian ${metric} runs ${formatPoints(Math.abs(bias))} points ${bias > 0 ? "above" : "below"} the deterministic in chapter ${chapter}.`;
}
