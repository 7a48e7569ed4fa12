import { type Sums, sumsOf } from "@/lib/decisions/fingerprints";
import type { Stretch } from "@/lib/decisions/stretches";
import type { GateReport } from "@/lib/gates/report";
import type { Span } from "@/lib/time/period";
import { spanAround } from "@/lib/time/span-around";
import type { Context } from "@/server/context";
import { readSlices } from "@/server/summaries/slice-cache";

/** Each stretch's sums as the log now stands, over the rows that the report was measured on. */
export async function readSums(
  context: Context,
  { gate, filters: { chapter, cohort }, coverage }: Pick<GateReport, "gate" | "filters" | "coverage">,
  stretches: Stretch[],
): Promise<Sums[]> {
  const dayOf = ({ start }: Span): Span => spanAround(start, "day", context.settings.timeZone);
  const [first, last] = [stretches.at(0), stretches.at(-1)];
  if (!first || !last) return [];

  const scope = {
    segments: coverage?.cohorts?.map((arm) => ({ cohort: arm })) ?? [{ chapter, cohort }],
    measuresScorer: gate === 1,
  };
  const days = { start: dayOf(first).start, end: dayOf(last).end };
  const slices = await readSlices(context, days, ["hours", "moments", "latency"]);
  return Promise.all(
    stretches.map(async (stretch) => {
      const byHour = scope.measuresScorer && !stretch.wholeDay;
      return sumsOf(
        stretch,
        slices,
        byHour ? await readSlices(context, dayOf(stretch), ["latencyByHour"]) : [],
        scope,
      );
    }),
  );
}
