import { ask } from "@/db/copy/ask";
import { FINGERPRINTED, type Sums, sumsOf } from "@/lib/decisions/fingerprints";
import type { Stretch } from "@/lib/decisions/stretches";
import type { GateReport } from "@/lib/gates/report";
import { type Condition, conditionsOf } from "@/lib/query/conditions";
import { DIMENSIONS } from "@/lib/query/dimensions";
import type { Context } from "@/server/context";
import { cached } from "@/server/copy/cache";

/**
 * Each stretch's sums as the log now stands, over the rows that the report was measured on. They tell whether the log
 * has changed, so retried writes and excluded messages count, and players' present states, which change all the time, filter nothing.
 */
export async function readSums(
  context: Context,
  { gate, filters, coverage }: Pick<GateReport, "gate" | "filters" | "coverage">,
  stretches: Stretch[],
): Promise<Sums[]> {
  const [first, last] = [stretches.at(0), stretches.at(-1)];
  if (!first || !last) return [];
  const conditions: Condition[] = coverage?.cohorts
    ? [{ dimension: "cohort", values: coverage.cohorts, negated: false }]
    : conditionsOf(filters).filter(({ dimension }) => DIMENSIONS[dimension].of === "message");
  const view = { span: { start: first.start, end: last.end }, conditions, withExcluded: true };
  const hours = await cached(context, ["fingerprints", view], ({ copy }) =>
    Promise.all(
      [false, true].map((repeats) =>
        ask(copy, { view, repeats, by: ["hourStart", "chapter"], aggregates: FINGERPRINTED }),
      ),
    ),
  );
  const all = hours.flat();
  return stretches.map((stretch) => sumsOf(stretch, all, gate === 1));
}
