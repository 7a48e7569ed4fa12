import { sum } from "d3-array";
import { sql } from "drizzle-orm";
import { ask } from "@/db/copy/ask";
import type { Copy } from "@/db/copy/copy";
import { METRICS, type Metric } from "@/lib/game";
import type { View } from "@/lib/query/view";
import { recordOf } from "@/lib/records";
import { EXCLUDED, EXCLUSIONS, type Exclusion } from "@/lib/summaries/reading";

type Causes = Record<Exclusion, number>;

function countCauses<Row extends { messages: number }>(rows: Row[], readingOf: (row: Row) => number): Causes {
  return recordOf(EXCLUSIONS, (cause) =>
    sum(rows, (row) => (readingOf(row) === EXCLUDED[cause] ? row.messages : 0)),
  );
}

/** The messages that make no pair in each metric. */
export async function scoreExclusions(copy: Copy, view: View): Promise<Record<Metric, Causes>> {
  const rows = await ask(copy, {
    view,
    tests: [{ keys: ["faulty"], sql: sql`faulty` }],
    by: METRICS.map((metric) => `${metric}_exclusion` as const),
    aggregates: ["messages"],
  });
  return recordOf(METRICS, (metric) => countCauses(rows, (row) => row[`${metric}_exclusion`]));
}

export async function latencyExclusions(copy: Copy, view: View): Promise<Causes> {
  const tests = [{ keys: ["latency" as const], sql: sql`latency < 0` }];
  const rows = await ask(copy, { view, tests, by: ["latency"], aggregates: ["messages"] });
  return countCauses(rows, ({ latency }) => latency);
}
