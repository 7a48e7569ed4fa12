import type { LatencyCounts, LatencyReport } from "@/lib/latency/report";
import { SCALE } from "@/lib/summaries/reading";

const BINS_A_DECADE = 20;

/** The edges in hundredths: 0, then steps of about 12%, rounded to two digits. */
function* edges(): Generator<number> {
  yield 0;
  for (let step = 0, last = 0; ; step++) {
    const edge = Math.round(Number((10 ** (step / BINS_A_DECADE)).toPrecision(2)));
    if (edge > last) yield edge;
    last = edge;
  }
}

export function latencyHistogram(counts: LatencyCounts): LatencyReport["histogram"] {
  const bins: LatencyReport["histogram"] = [];
  let [from, index] = [0, 0];
  for (const to of edges()) {
    if (index === counts.length) break;
    let count = 0;
    while (index < counts.length && counts[index]!.latency < to) count += counts[index++]!.messages;
    if (count > 0 || bins.length > 0) bins.push({ from: from / SCALE, to: to / SCALE, count });
    from = to;
  }
  return bins;
}
