import { bisectLeft } from "d3-array";
import { BOSS_THRESHOLDS, CHAPTERS, isChapter, type Metric } from "@/lib/game";
import { recordOf } from "@/lib/records";
import { SCALE } from "@/lib/summaries/reading";
import { eachRun, playerSlotsOf, type SegmentFilter, type Slice } from "@/lib/summaries/slice";

export type PlayerFilter = Omit<SegmentFilter, "metric">;

/** Arrays by player key. `absolute` is the sum of absolute differences, in hundredths. */
export type PlayerTotals = { messages: Uint32Array; pairs: Uint32Array; absolute: Float64Array };

export function noTotals(slots: number): PlayerTotals {
  return {
    messages: new Uint32Array(slots),
    pairs: new Uint32Array(slots),
    absolute: new Float64Array(slots),
  };
}

/** Adds to `totals`, which a caller who asks often can clear and pass again. */
export function playerTotals(
  slices: readonly Slice<"players">[],
  filter: PlayerFilter,
  metric: Metric,
  totals = noTotals(playerSlotsOf(slices)),
): PlayerTotals {
  const { messages, pairs, absolute } = totals;
  eachRun(slices, "players", { ...filter, metric: undefined }, ({ key, columns, from, to }) => {
    const [rowMessages, rowPairs, rowAbsolute] = [
      columns.messages,
      columns[`${metric}Pairs`],
      columns[`${metric}Absolute`],
    ];
    for (let row = from; row < to; row++) {
      const player = key[row]!;
      messages[player]! += rowMessages[row]!;
      pairs[player]! += rowPairs[row]!;
      absolute[player]! += rowAbsolute[row]!;
    }
  });
  return totals;
}

/** One player's pairs and absolute differences. A run's keys are sorted, so this reads next to nothing. */
export function totalsOfPlayer(
  slices: readonly Slice<"players">[],
  player: number,
  metric: Metric,
): { pairs: number; absolute: number } {
  const totals = { pairs: 0, absolute: 0 };
  eachRun(slices, "players", {}, ({ key, columns, from, to }) => {
    for (let row = bisectLeft(key, player, from, to); row < to && key[row] === player; row++) {
      totals.pairs += columns[`${metric}Pairs`][row]!;
      totals.absolute += columns[`${metric}Absolute`][row]!;
    }
  });
  return totals;
}

/** Arrays by player key, in which bit `1 << chapter` is set for each chapter where that is so. */
export type ThresholdFlags = {
  played: Uint8Array;
  premature: Uint8Array;
  missed: Uint8Array;
  both: Uint8Array;
};

/** A player's chapters as one word: five bits each for those played, and those where either scorer reached the boss. */
export const REACHED_WORDS: number = 1 << (3 * CHAPTERS.length);
export const DETERMINISTIC_SHIFT: number = CHAPTERS.length;
const BAYESIAN_SHIFT = 2 * CHAPTERS.length;

/** That word by player key. */
export function reachedChapters(slices: readonly Slice<"players">[], filter: PlayerFilter): Uint16Array {
  const reached = new Uint16Array(playerSlotsOf(slices));
  eachRun(slices, "players", { ...filter, metric: undefined }, (run) => {
    if (!isChapter(run.chapter)) return;
    const { key, from, to, chapter, columns } = run;
    const { compositePairs, reachedDeterministic, peakBayesian } = columns;
    const below = BOSS_THRESHOLDS[chapter] * SCALE - 1;

    for (let row = from; row < to; row++) {
      if (compositePairs[row] === 0) continue;
      const deterministic = reachedDeterministic[row]!;
      // The sign bit of a difference, because a branch that goes either way is slow.
      const bayesian = (below - peakBayesian[row]!) >>> 31;
      reached[key[row]!]! |=
        (1 | (deterministic << DETERMINISTIC_SHIFT) | (bayesian << BAYESIAN_SHIFT)) << (chapter - 1);
    }
  });
  return reached;
}

function chaptersAt(word: number, shift: number): number {
  return ((word >> shift) & ((1 << CHAPTERS.length) - 1)) << 1;
}

export function compareScorers(reached: ArrayLike<number>): ThresholdFlags {
  const flags = recordOf(
    ["played", "premature", "missed", "both"] as const,
    () => new Uint8Array(reached.length),
  );
  const { played, premature, missed, both } = flags;
  for (let player = 0; player < reached.length; player++) {
    const deterministic = chaptersAt(reached[player]!, DETERMINISTIC_SHIFT);
    const bayesian = chaptersAt(reached[player]!, BAYESIAN_SHIFT);
    played[player] = chaptersAt(reached[player]!, 0);
    premature[player] = bayesian & ~deterministic;
    missed[player] = deterministic & ~bayesian;
    both[player] = deterministic & bayesian;
  }
  return flags;
}

export function thresholdFlags(slices: readonly Slice<"players">[], filter: PlayerFilter): ThresholdFlags {
  return compareScorers(reachedChapters(slices, filter));
}
