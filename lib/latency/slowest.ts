import type { SlowMessage } from "@/lib/latency/report";
import { SLOWEST_KEPT } from "@/lib/summaries/parts/slowest";
import type { PlayerFilter } from "@/lib/summaries/player-totals";
import { SCALE } from "@/lib/summaries/reading";
import { eachRun, type Slice } from "@/lib/summaries/slice";

type Candidate = Omit<SlowMessage, "userId" | "at"> & { key: number; at: number };

/** The slowest messages, the earlier of two equals first. `key` is the player's. */
export function slowestMessages(slices: readonly Slice<"slowest">[], filter: PlayerFilter): Candidate[] {
  const top: Candidate[] = [];
  eachRun(slices, "slowest", filter, ({ slice, chapter, cohort, columns, from, to }) => {
    for (let row = from; row < to; row++) {
      const latency = columns.latency[row]! / SCALE;
      if (top.length === SLOWEST_KEPT && latency < top.at(-1)!.latency) continue;
      const at = slice.start + columns.offset[row]!;
      const place =
        top.findLastIndex((kept) => kept.latency > latency || (kept.latency === latency && kept.at <= at)) +
        1;
      top.splice(place, 0, { id: columns.id[row]!, key: columns.player[row]!, at, latency, chapter, cohort });
      if (top.length > SLOWEST_KEPT) top.pop();
    }
  });
  return top;
}
