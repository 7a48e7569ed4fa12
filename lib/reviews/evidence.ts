import { BOSS_THRESHOLDS, type Chapter, METRICS, type Metric } from "@/lib/game";
import type { CaseFacts, Disagreement } from "@/lib/reviews/case";
import type { LogRow } from "@/lib/summaries/log-row";
import { type Reading, readScore, SCALE } from "@/lib/summaries/reading";

/** A message's time, then the deterministic and the Bayesian reading of each of `METRICS`. */
export type FrozenMessage = [at: number, ...readings: Reading[]];

/** What a case is rated on. `state` is any JSON. */
export type Evidence = { messages: FrozenMessage[]; hasState: boolean; state: unknown };

export function freeze(row: LogRow): FrozenMessage {
  return [
    row.at,
    ...METRICS.flatMap((metric) => [readScore(row[`det_${metric}`]), readScore(row[`bay_${metric}`])]),
  ];
}

export function readingsOf(
  message: FrozenMessage,
  metric: Metric,
): [deterministic: Reading, bayesian: Reading] {
  const first = 1 + 2 * METRICS.indexOf(metric);
  return [message[first]!, message[first + 1]!];
}

function pairsOf(messages: FrozenMessage[], metric: Metric): [Reading, Reading][] {
  return messages.map((message) => readingsOf(message, metric)).filter(([a, b]) => a >= 0 && b >= 0);
}

function disagreementIn(messages: FrozenMessage[], chapter: Chapter): Disagreement | null {
  const pairs = pairsOf(messages, "composite");
  const [deterministic, bayesian] = [0, 1].map((side) =>
    pairs.some((pair) => pair[side]! >= BOSS_THRESHOLDS[chapter] * SCALE),
  );
  if (deterministic === bayesian) return null;
  return bayesian ? "premature" : "missed";
}

type Gap = Pick<CaseFacts, "metric" | "pairs" | "bias" | "mae">;

function gapIn(messages: FrozenMessage[], metric: Metric): Gap {
  const differences = pairsOf(messages, metric).map(([deterministic, bayesian]) => bayesian - deterministic);
  const mean = (values: number[]): number =>
    values.reduce((sum, value) => sum + value, 0) / values.length / SCALE;
  return { metric, pairs: differences.length, bias: mean(differences), mae: mean(differences.map(Math.abs)) };
}

/**
 * A threshold disagreement is judged on the composite, and any other case where the scorers are furthest apart.
 * Why the case was picked plays no part, so a random draw asks the same question whether or not it is an extreme.
 */
export function factsOf(messages: FrozenMessage[], chapter: Chapter): CaseFacts | undefined {
  const gaps = METRICS.map((metric) => gapIn(messages, metric)).filter(({ pairs }) => pairs > 0);
  const [largest] = gaps.toSorted((a, b) => b.mae - a.mae);
  if (!largest) return undefined;
  const disagreement = disagreementIn(messages, chapter);
  return {
    ...(disagreement ? gapIn(messages, "composite") : largest),
    disagreement,
    largestMae: largest.mae,
    firstAt: messages[0]![0],
    lastAt: messages.at(-1)![0],
  };
}
