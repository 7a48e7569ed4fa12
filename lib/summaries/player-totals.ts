import { BOSS_THRESHOLDS, isChapter, type Metric } from "@/lib/game";
import { recordOf } from "@/lib/records";
import { SCALE } from "@/lib/summaries/reading";
import { eachRun, playerSlotsOf, type SegmentFilter, type Slice } from "@/lib/summaries/slice";

export type PlayerFilter = Omit<SegmentFilter, "metric">;

/** Arrays by player key. `absolute` is the sum of absolute differences, in hundredths. */
export type PlayerTotals = { messages: Uint32Array; pairs: Uint32Array; absolute: Float64Array };

export function playerTotals(
  slices: readonly Slice<"players">[],
  filter: PlayerFilter,
  metric: Metric,
): PlayerTotals {
  const slots = playerSlotsOf(slices);
  const [messages, pairs, absolute] = [
    new Uint32Array(slots),
    new Uint32Array(slots),
    new Float64Array(slots),
  ];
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
  return { messages, pairs, absolute };
}

/** Arrays by player key, in which bit `1 << chapter` is set for each chapter where that is so. */
export type ThresholdFlags = {
  played: Uint8Array;
  premature: Uint8Array;
  missed: Uint8Array;
  both: Uint8Array;
};

/** `raise` gives the hundredths to add to a segment's Bayesian composites in each half of the players, to try out a correction. */
export function thresholdFlags(
  slices: readonly Slice<"players">[],
  filter: PlayerFilter,
  raise?: (segment: Required<PlayerFilter>) => number[],
): ThresholdFlags {
  const slots = playerSlotsOf(slices);
  // One word for each player: a byte each for the chapters played and those that either scorer reached.
  const reached = new Uint32Array(slots);
  eachRun(slices, "players", { ...filter, metric: undefined }, (run) => {
    if (!isChapter(run.chapter)) return;
    const { key, from, to, chapter, columns } = run;
    const { half, compositePairs, peakDeterministic, peakBayesian } = columns;
    const threshold = BOSS_THRESHOLDS[chapter] * SCALE;
    const bayesianThresholds = (raise?.(run) ?? [0, 0]).map((raised) => threshold - raised);
    for (let row = from; row < to; row++) {
      if (compositePairs[row] === 0) continue;
      // The sign bit of a difference, because a branch that goes either way is slow.
      const deterministic = (threshold - 1 - peakDeterministic[row]!) >>> 31;
      const bayesian = (bayesianThresholds[half[row]!]! - 1 - peakBayesian[row]!) >>> 31;
      reached[key[row]!]! |= (1 | (deterministic << 8) | (bayesian << 16)) << chapter;
    }
  });
  return compareScorers(reached);
}

function compareScorers(reached: Uint32Array): ThresholdFlags {
  const flags = recordOf(
    ["played", "premature", "missed", "both"] as const,
    () => new Uint8Array(reached.length),
  );
  const { played, premature, missed, both } = flags;
  for (let player = 0; player < reached.length; player++) {
    const word = reached[player]!;
    played[player] = word;
    premature[player] = (word >> 16) & ~(word >> 8);
    missed[player] = (word >> 8) & ~(word >> 16);
    both[player] = (word >> 8) & (word >> 16);
  }
  return flags;
}
