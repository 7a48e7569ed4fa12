import type { Interval } from "@/lib/stats/estimate";

const ALPHA = 0.05;

/** `planned` is the number of players at which the sequence is tightest. It must not depend on the data. */
export type Sequence = { alpha: number; planned: number };

/** Bonferroni's correction shares the 5% between the treatment arms. */
export function sequenceFor(planned: number, treatments: number): Sequence {
  return { alpha: ALPHA / Math.max(1, treatments), planned };
}

/**
 * The half-width in standard errors of an asymptotic confidence sequence (Waudby-Smith, Arbour, Sinha, Kennedy
 * and Ramdas, 2024). It holds the truth at every look at once, however often people look.
 */
export function sequenceWidth(players: number, { alpha, planned }: Sequence): number {
  const tuning = (-2 * Math.log(alpha) + Math.log(1 - 2 * Math.log(alpha))) / planned;
  const k = players * tuning + 1;
  return Math.sqrt((2 * k * Math.log(Math.sqrt(k) / alpha)) / (players * tuning));
}

export function sequentialInterval(
  value: number,
  variance: number,
  players: number,
  sequence: Sequence,
): Interval {
  const halfWidth = Math.sqrt(variance) * sequenceWidth(players, sequence);
  return [value - halfWidth, value + halfWidth];
}

/**
 * For one of several figures that could each be wrongly called past a limit. Such an error has one direction, and
 * so takes half of alpha: two figures need no correction, and more get Bonferroni's.
 */
export function amongFigures({ alpha, planned }: Sequence, figures: number): Sequence {
  return { alpha: alpha * Math.min(1, 2 / figures), planned };
}
