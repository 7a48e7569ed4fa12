import { sql } from "drizzle-orm";
import { thresholdSets } from "@/db/agreement/players";
import { answerOf, messagesOf } from "@/db/copy/ask";
import type { Copy } from "@/db/copy/copy";
import { list, name, tableOf } from "@/db/copy/sql";
import { TIMED } from "@/db/latency/percentiles";
import {
  type LatencySample,
  PERCENTILE_SHARES,
  type ThresholdSums,
  weightedPercentile,
} from "@/lib/comparison/differences";
import type { MixFactor } from "@/lib/comparison/mix";
import { CHAPTERS } from "@/lib/game";
import type { View } from "@/lib/query/view";

export function readThresholdSums(copy: Copy, view: View): Promise<ThresholdSums[]> {
  const { premature, missed, both } = thresholdSets(view);
  return copy.rows(sql`
    select chapter, "group", count(*) as reached, count_if(early >> chapter & 1 = 1)::int as premature,
           count_if(late >> chapter & 1 = 1)::int as missed
    from (select "group", ${premature} as early, ${missed} as late, ${both} as shared
          from ${answerOf(copy, { view, by: ["player"], aggregates: ["reached"] })} join players using (player)),
         (select unnest([${sql.raw(CHAPTERS.join())}]) as chapter)
    where (early | late | shared) >> chapter & 1 = 1 group by all`);
}

export async function readWeightedLatencies(
  copy: Copy,
  view: View,
  factors: MixFactor[],
): Promise<Omit<LatencySample, "summary">> {
  const weighted = sql`
    (select chapter, experience, "group", latency from ${messagesOf({ view, tests: [TIMED] })})
    join ${tableOf(factors, { chapter: "tinyint", experience: "varchar", factor: "double" })} using (chapter, experience)
    where factor > 0`;
  const counts = await copy.rows<LatencySample["counts"][number]>(
    sql`select latency::double as latency, sum(factor) as messages from ${weighted} group by all order by 1`,
  );
  const above = Object.entries(PERCENTILE_SHARES).map(
    ([percentile, share]) =>
      sql`sum(if(latency > ${weightedPercentile(counts, share)}, factor, 0)) as ${name(percentile)}`,
  );
  return {
    counts,
    groups: await copy.rows(
      sql`select sum(factor) as messages, ${list(above)} from ${weighted} group by "group"`,
    ),
  };
}
