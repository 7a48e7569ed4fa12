import { mostDivergent, type RankedPlayer } from "@/lib/agreement/divergent-players";
import { CHAPTERS, type Chapter, METRICS } from "@/lib/game";
import { keysFrom } from "@/lib/population/player-states";
import type { Reason } from "@/lib/reviews/case";
import type { Steps } from "@/lib/steps";
import {
  noTotals,
  type PlayerTotals,
  playerTotals,
  type ThresholdFlags,
  thresholdFlags,
} from "@/lib/summaries/player-totals";
import { CHAPTER_SLOTS } from "@/lib/summaries/segment";
import { playerSlotsOf, type Slice } from "@/lib/summaries/slice";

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

function largestDivergences(inAnyMetric: RankedPlayer[]): number[] {
  const ranked = inAnyMetric.filter(({ mae }) => mae > 0).sort((a, b) => b.mae - a.mae);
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

/** `totals` is room to work in. */
type Search = {
  slices: readonly Slice<"players">[];
  flags: ThresholdFlags;
  queued: Queued[];
  totals: PlayerTotals;
};

/** A chapter's unrated extremes, and the codes of all who have a pair in it. */
function* searchChapter(
  { slices, flags, queued, totals }: Search,
  chapter: Chapter,
): Steps<{ extremes: Choice[]; played: number[] }> {
  const { pairs } = totals;
  const hasPair = new Uint8Array(pairs.length);
  const [disagreements, divergent]: [number[], RankedPlayer[]] = [[], []];
  for (const metric of METRICS) {
    for (const column of Object.values(totals)) column.fill(0);
    playerTotals(slices, { chapter }, metric, totals);
    for (let key = 0; key < pairs.length; key++) if (pairs[key]! > 0) hasPair[key] = 1;
    for (const item of queued) if (item.rated && item.chapter === chapter) pairs[item.key] = 0;
    if (metric === "composite") {
      for (const kind of ["premature", "missed"] as const)
        disagreements.push(...widestDisagreements(flags[kind], chapter, totals, QUOTAS[kind]));
    }
    // Far-apart scorers usually disagree on the threshold too, and those cases would crowd out the single metrics.
    for (let key = 0; key < pairs.length; key++)
      if ((flags.premature[key]! | flags.missed[key]!) & (1 << chapter)) pairs[key] = 0;
    divergent.push(...mostDivergent(totals, QUOTAS.divergence));
    yield;
  }
  return {
    extremes: [
      ...disagreements.map((key): Choice => ({ key, chapter, reason: "threshold" })),
      ...largestDivergences(divergent).map((key): Choice => ({ key, chapter, reason: "divergence" })),
    ],
    played: Array.from(keysFrom(hasPair, 1), (key) => codeOf({ key, chapter })),
  };
}

/** The extremes that nobody has rated, queued or not, and the new draws of the random sample in order. */
export function* chooseCases(
  slices: readonly Slice<"players">[],
  queued: Queued[],
  random: () => number,
): Steps<Choice[]> {
  const search = {
    slices,
    queued,
    flags: thresholdFlags(slices, {}),
    totals: noTotals(playerSlotsOf(slices)),
  };
  let [extremes, population]: [Choice[], number[]] = [[], []];
  for (const chapter of CHAPTERS) {
    const found = yield* searchChapter(search, chapter);
    [extremes, population] = [extremes.concat(found.extremes), population.concat(found.played)];
  }
  return [...extremes, ...drawAtRandom(population, queued, random)];
}
