import type { LatencyReport } from "@/lib/latency/report";
import type { Distribution } from "@/lib/stats/distribution";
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

export function latencyHistogram({ values, counts }: Distribution): LatencyReport["histogram"] {
  const bins: LatencyReport["histogram"] = [];
  let [from, index] = [0, 0];
  for (const to of edges()) {
    if (index === values.length) break;
    let count = 0;
    while (index < values.length && values[index]! < to) count += counts[index++]!;
    if (count > 0 || bins.length > 0) bins.push({ from: from / SCALE, to: to / SCALE, count });
    from = to;
  }
  return bins;
}
