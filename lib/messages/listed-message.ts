import type { Metric } from "@/lib/game";
import type { ListedMessage } from "@/lib/messages/report";
import { type LogRow, toLogId } from "@/lib/summaries/log-row";
import { readLatency, readScore, SCALE, toUnits } from "@/lib/summaries/reading";

export function toListedMessage(row: LogRow & { cohort: string }, metric: Metric): ListedMessage {
  const stored = [
    { name: "Deterministic score", text: row[`det_${metric}`], read: readScore },
    { name: "Bayesian score", text: row[`bay_${metric}`], read: readScore },
    { name: "Latency", text: row.latency, read: readLatency },
  ].map((value) => ({ ...value, reading: value.read(value.text) }));
  const [deterministic, bayesian, latency] = stored.map(({ reading }) => reading) as [number, number, number];
  return {
    id: toLogId(row.id),
    userId: row.user_id,
    at: new Date(row.at).toISOString(),
    chapter: row.chapter,
    cohort: row.cohort,
    totalMessages: row.total_messages,
    deterministic: toUnits(deterministic),
    bayesian: toUnits(bayesian),
    difference: deterministic < 0 || bayesian < 0 ? null : (bayesian - deterministic) / SCALE,
    latency: toUnits(latency),
    problems: stored
      .filter(({ reading }) => reading < 0)
      .map(({ name, text }) => `${name} is ${text ?? "missing"}`),
  };
}
