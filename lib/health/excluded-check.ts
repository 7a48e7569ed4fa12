import { sum } from "d3-array";
import { formatCount, formatShare, plural } from "@/lib/format";
import { METRICS, type Metric } from "@/lib/game";
import { ok, type Result } from "@/lib/health/report";
import { METRIC_LABELS } from "@/lib/labels";
import { messagesHref } from "@/lib/messages/selection";
import { EXCLUSIONS, type Exclusion } from "@/lib/summaries/reading";
import type { Filters } from "@/lib/view";

/** Up to this share of left-out values hardly moves a figure. */
const TOLERATED_SHARE = 0.01;

const CAUSES: Record<Exclusion, string> = {
  missing: "missing",
  notANumber: "NaN",
  outOfRange: "out of range",
};

/** `counts` are out of so many `messages`, which are those of `filters`. */
export function checkExcluded(
  counts: Record<Metric | "latency", Record<Exclusion, number>>,
  messages: number,
  filters: Filters,
): Result {
  const found = [...METRICS, "latency" as const]
    .flatMap((field) => EXCLUSIONS.map((cause) => ({ field, cause, rows: counts[field][cause] })))
    .filter(({ rows }) => rows > 0);
  if (found.length === 0) return ok(`Every score and latency of ${plural(messages, "message")} is usable.`);

  const total = (some: typeof found): number => sum(some, ({ rows }) => rows);
  const byCause = EXCLUSIONS.map(
    (cause) => `${formatCount(total(found.filter((entry) => entry.cause === cause)))} ${CAUSES[cause]}`,
  );
  const worstShare =
    Math.max(...Object.values(counts).map((causes) => sum(Object.values(causes)))) / messages;
  return {
    level: worstShare > TOLERATED_SHARE ? "warning" : "notice",
    summary: `Pairs and latencies left out: ${byCause.join(", ")}. That is at most ${formatShare(worstShare)} of any one metric.`,
    count: total(found),
    effect:
      "Each is left out of its own metric only. If the scorer fails on hard cases, agreement reads too well.",
    fix: "Find why the game wrote these values.",
    examples: found.map(({ field, cause, rows }) => ({
      label: `${field === "latency" ? "Latency" : METRIC_LABELS[field]}: ${formatCount(rows)} ${CAUSES[cause]}`,
      href:
        field === "latency"
          ? messagesHref(filters, { show: "excludedLatency", cause })
          : messagesHref({ ...filters, metric: field }, { show: "excluded", cause }),
    })),
  };
}
