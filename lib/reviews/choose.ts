import { mostDivergent } from "@/lib/agreement/divergent-players";
import { CHAPTERS, type Chapter, METRICS } from "@/lib/game";
import { keysFrom } from "@/lib/population/player-states";
import type { Reason } from "@/lib/reviews/case";
import type { Steps } from "@/lib/steps";
import {
  type PlayerTotals,
  playerTotals,
  type ThresholdFlags,
  thresholdFlags,
} from "@/lib/summaries/player-totals";
import { CHAPTER_SLOTS } from "@/lib/summaries/segment";
import type { Slice } from "@/lib/summaries/slice";

/** How many unrated cases are kept waiting: for each chapter, but for the random sample in all. */
const QUOTAS = { premature: 5, missed: 5, divergence: 10, random: 30 };

/** A player's key and a chapter. */
export type Subject = { key: number; chapter: Chapter };
export type Choice = Subject & { reason: Reason };

/** A case that is in the queue and not retired. */
type Queued = Subject & { rated: boolean; drawn: boolean };

export function codeOf({ key, chapter }: Subject): number {
  return key * CHAPTER_SLOTS + chapter;
}

function largestDivergences(totals: PlayerTotals[]): number[] {
  const ranked = totals
    .flatMap((metric) => mostDivergent(metric, QUOTAS.divergence))
    .filter(({ mae }) => mae > 0)
    .sort((a, b) => b.mae - a.mae);
  return [...new Set(ranked.map(({ key }) => key))].slice(0, QUOTAS.divergence);
}

function widestDisagreements(
  flags: Uint8Array,
  chapter: Chapter,
  { pairs, absolute }: PlayerTotals,
  quota: number,
): number[] {
  const keys: number[] = [];
  for (let key = 0; key < flags.length; key++)
    if (flags[key]! & (1 << chapter) && pairs[key]! > 0) keys.push(key);
  return keys.sort((a, b) => absolute[b]! / pairs[b]! - absolute[a]! / pairs[a]!).slice(0, quota);
}

/** Draws without replacement until the quota is waiting. Being an extreme, or rated as one, changes nobody's chance. */
function drawAtRandom(population: number[], queued: Queued[], random: () => number): Choice[] {
  const known = new Map(queued.map((item) => [codeOf(item), item]));
  const drawn: Choice[] = [];
  let waiting = queued.filter((item) => item.drawn && !item.rated).length;
  for (let left = population.length; left > 0 && waiting < QUOTAS.random; left--) {
    const index = Math.floor(random() * left);
    const code = population[index]!;
    population[index] = population[left - 1]!;
    if (known.get(code)?.drawn) continue;
    if (!known.get(code)?.rated) waiting++;
    drawn.push({
      key: Math.floor(code / CHAPTER_SLOTS),
      chapter: (code % CHAPTER_SLOTS) as Chapter,
      reason: "random",
    });
  }
  return drawn;
}

function* totalsByMetric(slices: readonly Slice<"players">[], chapter: Chapter): Steps<PlayerTotals[]> {
  const totals: PlayerTotals[] = [];
  for (const metric of METRICS) {
    totals.push(playerTotals(slices, { chapter }, metric));
    yield;
  }
  return totals;
}

function withPairs(totals: PlayerTotals[], chapter: Chapter): number[] {
  const hasPair = new Uint8Array(totals[0]!.pairs.length);
  for (const { pairs } of totals)
    for (let key = 0; key < pairs.length; key++) if (pairs[key]! > 0) hasPair[key] = 1;
  return Array.from(keysFrom(hasPair, 1), (key) => codeOf({ key, chapter }));
}

/** Uses `totals` up. */
function extremesIn(
  chapter: Chapter,
  totals: PlayerTotals[],
  flags: ThresholdFlags,
  queued: Queued[],
): Choice[] {
  const leaveOut = (key: number): void => {
    for (const { pairs } of totals) pairs[key] = 0;
  };
  for (const item of queued) if (item.rated && item.chapter === chapter) leaveOut(item.key);
  const composite = totals[METRICS.indexOf("composite")]!;
  const disagreements = (["premature", "missed"] as const).flatMap((kind) =>
    widestDisagreements(flags[kind], chapter, composite, QUOTAS[kind]),
  );
  // Far-apart scorers usually disagree on the threshold too, and those cases would crowd out the single metrics.
  for (let key = 0; key < flags.played.length; key++)
    if ((flags.premature[key]! | flags.missed[key]!) & (1 << chapter)) leaveOut(key);
  return [
    ...disagreements.map((key): Choice => ({ key, chapter, reason: "threshold" })),
    ...largestDivergences(totals).map((key): Choice => ({ key, chapter, reason: "divergence" })),
  ];
}

/** The extremes that nobody has rated, queued or not, and the new draws of the random sample in order. */
export function* chooseCases(
  slices: readonly Slice<"players">[],
  queued: Queued[],
  random: () => number,
): Steps<Choice[]> {
  const flags = thresholdFlags(slices, {});
  const [extremes, played]: [Choice[], number[][]] = [[], []];
  for (const chapter of CHAPTERS) {
    const totals = yield* totalsByMetric(slices, chapter);
    played.push(withPairs(totals, chapter));
    yield;
    extremes.push(...extremesIn(chapter, totals, flags, queued));
  }
  return [...extremes, ...drawAtRandom(([] as number[]).concat(...played), queued, random)];
}
