import type { Stretch } from "@/lib/decisions/stretches";
import { eachReadingInHour } from "@/lib/latency/summary";
import { sumRows } from "@/lib/summaries/packed";
import type { PlayerFilter } from "@/lib/summaries/player-totals";
import { eachRun, type Slice } from "@/lib/summaries/slice";
import { HOUR_MS, MINUTE_MS } from "@/lib/time/units";

/** Exact integer sums over a stretch's rows. They hold nothing of any one player, and survive a dump and restore. */
export type Sums = { messages: number; times: number; scores: number[]; latencies: number[] };

export type Fingerprints = {
  /** The log's oldest row at the signing, against which pruning is told. */
  logStart: number | null;
  stretches: (Stretch & Sums)[];
};

type DaySlice = Slice<"hours" | "moments" | "latency">;

/** Only what the gate's figures rest on: gate 1 on scores and latency, the others on when messages were sent. */
type Scope = { segments: PlayerFilter[]; measuresScorer: boolean };

function addHours(sums: Sums, slices: DaySlice[], segment: PlayerFilter, { start, end }: Stretch): void {
  eachRun(slices, "hours", { ...segment, metric: "composite" }, ({ slice, key, columns, from, to }) => {
    for (let row = from; row < to; row++) {
      const at = slice.start + key[row]! * MINUTE_MS;
      if (at < start || at >= end) continue;
      sums.messages += columns.messages[row]!;
      sums.times += columns.messages[row]! * Math.floor((at - start) / HOUR_MS);
      addTo(sums.scores, 0, [columns.pairs[row]!, columns.difference[row]!, columns.absolute[row]!]);
    }
  });
}

function addTo(totals: number[], first: number, amounts: number[]): void {
  for (const [index, amount] of amounts.entries()) totals[first + index]! += amount;
}

/** Moments are kept by day only. They notice both scores moving together, which leaves the differences alone. */
function addMoments({ scores }: Sums, slices: DaySlice[], segment: PlayerFilter): void {
  eachRun(slices, "moments", { ...segment, metric: "composite" }, ({ chapter, columns, from, to }) => {
    const sum = (name: keyof typeof columns): number => sumRows(columns[name], from, to);
    addTo(scores, 3, [sum("deterministic"), sum("product"), chapter * sum("pairs")]);
  });
}

/** `hourly` needs to cover only the stretches that are not whole days. */
export function sumsOf(
  stretch: Stretch,
  all: DaySlice[],
  hourly: Slice<"latencyByHour">[],
  { segments, measuresScorer }: Scope,
): Sums {
  const slices = all.filter(({ start, end }) => start < stretch.end && end > stretch.start);
  const sums: Sums = { messages: 0, times: 0, scores: [0, 0, 0, 0, 0, 0], latencies: [] };
  let [readings, total] = [0, 0];
  const addReading = (reading: number, count: number): void => {
    readings += count;
    total += reading * count;
  };
  for (const segment of segments) {
    addHours(sums, slices, segment, stretch);
    if (!measuresScorer) continue;
    if (!stretch.wholeDay) eachReadingInHour(hourly, segment, stretch, addReading);
    else {
      addMoments(sums, slices, segment);
      eachRun(slices, "latency", segment, ({ key, columns: { count }, from, to }) => {
        for (let row = from; row < to; row++) addReading(key[row]!, count[row]!);
      });
    }
  }
  return measuresScorer ? { ...sums, latencies: [readings, total] } : { ...sums, scores: [] };
}
