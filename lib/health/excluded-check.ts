import { sum } from "d3-array";
import { formatCount, formatShare, plural } from "@/lib/format";
import { METRICS } from "@/lib/game";
import { ok, type Result } from "@/lib/health/report";
import { METRIC_LABELS } from "@/lib/labels";
import { messagesHref } from "@/lib/messages/selection";
import { recordOf } from "@/lib/records";
import { sumRows } from "@/lib/summaries/packed";
import { EXCLUSIONS, type Exclusion } from "@/lib/summaries/reading";
import { eachRun, type Slice } from "@/lib/summaries/slice";
import type { Filters } from "@/lib/view";

/** Up to this share of left-out values hardly moves a figure. */
const TOLERATED_SHARE = 0.01;

const CAUSES: Record<Exclusion, string> = {
  missing: "missing",
  notANumber: "NaN",
  outOfRange: "out of range",
};

/** The range of `filters` is the one that the slices cover. */
export function checkExcluded(slices: Slice<"hours" | "latencyExclusions">[], filters: Filters): Result {
  const counts = recordOf([...METRICS, "latency" as const], () => EXCLUSIONS.map(() => 0));
  const segment = { chapter: filters.chapter, cohort: filters.cohort };
  let messages = 0;
  eachRun(slices, "hours", segment, ({ metric, columns, from, to }) => {
    if (metric === "composite") messages += sumRows(columns.messages, from, to);
    for (const [index, cause] of EXCLUSIONS.entries()) {
      counts[metric][index]! += sumRows(columns[cause], from, to);
    }
  });
  eachRun(slices, "latencyExclusions", segment, ({ key, columns, from, to }) => {
    for (let row = from; row < to; row++) counts.latency[key[row]!]! += columns.count[row]!;
  });

  const found = [...METRICS, "latency" as const].flatMap((field) =>
    EXCLUSIONS.map((cause, index) => ({ field, cause, rows: counts[field][index]! })).filter(
      ({ rows }) => rows > 0,
    ),
  );
  if (found.length === 0) return ok(`Every score and latency of ${plural(messages, "message")} is usable.`);

  const total = (some: typeof found): number => sum(some, ({ rows }) => rows);
  const byCause = EXCLUSIONS.map(
    (cause) => `${formatCount(total(found.filter((entry) => entry.cause === cause)))} ${CAUSES[cause]}`,
  );
  const worstShare = Math.max(...Object.values(counts).map((causes) => sum(causes))) / messages;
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
