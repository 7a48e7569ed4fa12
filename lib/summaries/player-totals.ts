import { BOSS_THRESHOLDS, isChapter, type Metric } from "@/lib/game";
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
  const [played, deterministic, bayesian] = [
    new Uint8Array(slots),
    new Uint8Array(slots),
    new Uint8Array(slots),
  ];
  eachRun(slices, "players", { ...filter, metric: undefined }, (run) => {
    if (!isChapter(run.chapter)) return;
    const { key, from, to, columns } = run;
    const { half, compositePairs, peakDeterministic, peakBayesian } = columns;
    const bit = 1 << run.chapter;
    const threshold = BOSS_THRESHOLDS[run.chapter] * SCALE;
    const raised = raise?.(run) ?? [0, 0];
    for (let row = from; row < to; row++) {
      if (compositePairs[row] === 0) continue;
      const player = key[row]!;
      played[player]! |= bit;
      deterministic[player]! |= bit * Number(peakDeterministic[row]! >= threshold);
      bayesian[player]! |= bit * Number(peakBayesian[row]! + raised[half[row]!]! >= threshold);
    }
  });

  const [premature, missed, both] = [new Uint8Array(slots), new Uint8Array(slots), new Uint8Array(slots)];
  for (let player = 0; player < slots; player++) {
    premature[player] = bayesian[player]! & ~deterministic[player]!;
    missed[player] = deterministic[player]! & ~bayesian[player]!;
    both[player] = deterministic[player]! & bayesian[player]!;
  }
  return { played, premature, missed, both };
}
