import { sum } from "d3-array";
import { formatMs, formatTick } from "@/lib/format";
import type { Budget, LatencyCounts, LatencySummary } from "@/lib/latency/report";
import { leastReading } from "@/lib/summaries/reading";
import { judgeValue } from "@/lib/verdict";

/** With part of the log still to be summarised, pass null for `p99`. */
export function judgeBudget(counts: LatencyCounts, p99: number | null, limit: number): Budget {
  return {
    limit,
    over: sum(counts, ({ latency, messages }) => (latency >= leastReading(limit) ? messages : 0)),
    verdict: judgeValue(p99, { side: "below", value: limit }),
  };
}

export function latencyAnswer({ p99, p50 }: LatencySummary, { limit, verdict }: Budget): string {
  if (p99 === null) return "No message in this view has a usable latency.";
  const figures = `Half of all messages are scored within ${formatMs(p50)}, and 99% within ${formatMs(p99)}`;
  if (verdict === "undecided") return `${figures}, so far.`;
  return `${figures}: ${verdict === "pass" ? "inside" : "over"} the shadow budget of ${formatTick("ms", limit)} ms.`;
}
