import { compositeOf, STATE_METRICS, type StateMetric } from "@/lib/game";
import type { Beta } from "@/lib/state/document";
import type { StateReading } from "@/lib/state/read-state";
import { valueOrNull } from "@/lib/state/reading";
import {
  ENGAGEMENT_PATTERNS,
  HIGH_TENSION,
  MOODS,
  type MoodGroup,
  type PatternGroup,
  SAFETY_LIMIT,
  SURPRISE_TIER_STARTS,
  type SurpriseTier,
} from "@/lib/state/vocabulary";

export function posteriorMean({ alpha, beta }: Beta): number {
  return alpha / (alpha + beta);
}

export function posteriorSd(posterior: Beta): number {
  const mean = posteriorMean(posterior);
  return Math.sqrt((mean * (1 - mean)) / (posterior.alpha + posterior.beta + 1));
}

/** On 0–100. Null unless all four posteriors are present. */
export function compositeScore(state: StateReading): number | null {
  const scores = {} as Record<StateMetric, number>;
  for (const metric of STATE_METRICS) {
    const posterior = valueOrNull(state[metric]);
    if (!posterior) return null;
    scores[metric] = 100 * posteriorMean(posterior);
  }
  return compositeOf(scores);
}

/** The name with the largest weight, unless several share it. */
export function dominantOf<Name>(names: readonly Name[], weights: readonly number[]): Name | "tied" {
  const largest = Math.max(...weights);
  const index = weights.indexOf(largest);
  return index === weights.lastIndexOf(largest) ? (names[index] as Name) : "tied";
}

/** Damaged weights count as `missing` too. */
export function dominantPattern({ engagement }: StateReading): PatternGroup {
  return engagement.status === "present" ? dominantOf(ENGAGEMENT_PATTERNS, engagement.value) : "missing";
}

/** Text that names no known mood is `other`. Anything but text is `missing`. */
export function moodOf({ mood }: StateReading): MoodGroup {
  if (mood.status !== "present") return "missing";
  return MOODS.find((known) => known === mood.value) ?? "other";
}

export function surpriseTier(nats: number): SurpriseTier {
  if (nats >= SURPRISE_TIER_STARTS[3]) return 3;
  return nats >= SURPRISE_TIER_STARTS[2] ? 2 : 1;
}

/** Null without any recent valence. */
export function negativeShare({ recentValences }: StateReading): number | null {
  const valences = valueOrNull(recentValences);
  return valences?.length ? valences.filter((valence) => valence < 0).length / valences.length : null;
}

export function isOverSafetyLimit(state: StateReading): boolean {
  return (negativeShare(state) ?? 0) > SAFETY_LIMIT;
}

export function isHighTension({ tension }: StateReading): boolean {
  return (valueOrNull(tension) ?? 0) > HIGH_TENSION;
}

export function isArchived({ archived }: StateReading): boolean {
  return valueOrNull(archived) === true;
}
