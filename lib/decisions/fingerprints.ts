import { sum } from "d3-array";
import type { Stretch } from "@/lib/decisions/stretches";
import { HOUR_MS } from "@/lib/time/units";

/** Exact integer sums over a stretch's rows. They hold nothing of any one player, and survive a dump and restore. */
export type Sums = { messages: number; times: number; scores: number[]; latencies: number[] };

export type Fingerprints = {
  /** The log's oldest row at the signing, against which pruning is told. */
  logStart: number | null;
  stretches: (Stretch & Sums)[];
};

export const FINGERPRINTED = [
  "messages",
  "timed",
  "totalLatency",
  "composite_pairs",
  "composite_difference",
  "composite_absolute",
  "composite_deterministic",
  "composite_deterministicSquared",
  "composite_product",
] as const;

/** The rows of one hour and chapter. */
export type HourSums = Record<(typeof FINGERPRINTED)[number] | "hourStart" | "chapter", number>;

/** Signed records hold these, so they must stay as they are. Only gate 1 `measuresScorer`: the others rest on times alone. */
export function sumsOf({ start, end, wholeDay }: Stretch, all: HourSums[], measuresScorer: boolean): Sums {
  const hours = all.filter(({ hourStart }) => hourStart >= start && hourStart < end);
  const total = (name: keyof HourSums): number => sum(hours, (hour) => hour[name]);
  // These notice both scores moving together, which leaves the differences alone.
  const levels = [
    total("composite_deterministic"),
    total("composite_deterministicSquared") + total("composite_product"),
    sum(hours, (hour) => hour.chapter * hour.composite_pairs),
  ].map((level) => (wholeDay ? level : 0));
  return {
    messages: total("messages"),
    times: sum(hours, ({ messages, hourStart }) => messages * Math.floor((hourStart - start) / HOUR_MS)),
    scores: measuresScorer
      ? [total("composite_pairs"), total("composite_difference"), total("composite_absolute"), ...levels]
      : [],
    latencies: measuresScorer ? [total("timed"), total("totalLatency")] : [],
  };
}
