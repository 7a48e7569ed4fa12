import { type SQL, sql } from "drizzle-orm";
import { messagesOf, partsOf } from "@/db/copy/ask";
import { GAP_MOMENTS, momentsOf, RECOMPOSED_MOMENTS } from "@/db/copy/columns";
import type { Copy } from "@/db/copy/copy";
import { list, name } from "@/db/copy/sql";
import {
  CASE_COUNTS,
  casesOf,
  MOST_LISTED,
  marginTallies,
  outcomeOf,
  rescoredPeaks,
} from "@/db/tuning/peaks";
import { byFold, compositeUnder, RESCORABLE, thresholdUnder, touchedBy } from "@/db/tuning/rescoring";
import type { View } from "@/lib/query/view";
import { SCALE } from "@/lib/summaries/reading";
import type { SumsRow, ThresholdSums } from "@/lib/tuning/comparison";
import type { Scenario } from "@/lib/tuning/scenario";

// One question adds up the gaps, and another finds the peaks. With several scenarios, each rescores one fold of players.

const SHARED_MOMENTS = ["pairs", "deterministic", "deterministicSquared"] as const;

const AFTER_MOMENTS: Record<(typeof GAP_MOMENTS)[number], string> = {
  difference: "gap",
  differenceSquared: "gap * gap",
  product: "gap * det_composite",
  absolute: "abs(gap)",
};

/** Rows by `bucket`, and rows by chapter and group. */
export function readRescoredSums(
  copy: Copy,
  view: View,
  scenarios: Scenario[],
  bucket: "day" | "hourStart",
): Promise<SumsRow[]> {
  const touched = touchedBy(scenarios);
  const logged = partsOf(copy, {
    view,
    tests: [RESCORABLE],
    by: [bucket, "chapter", "experience", "group"],
    aggregates: [...momentsOf(["composite"], [...SHARED_MOMENTS, ...GAP_MOMENTS]), ...RECOMPOSED_MOMENTS],
  });
  const raw = (columns: string[]): SQL => sql.raw(columns.join());
  const untouched = RECOMPOSED_MOMENTS.map(
    (each) => sql`if(${touched.sql}, 0, ${name(each)}) as ${name(each)}`,
  );
  return copy.rows(sql`
    select ${name(bucket)} as bucket, chapter, "group", ${raw([
      ...SHARED_MOMENTS.map((each) => `sum(composite_${each})::double as ${each}`),
      ...GAP_MOMENTS.map(
        (each) =>
          `sum(composite_${each})::double as before_${each}, sum(recomposed_${each})::double as after_${each}`,
      ),
    ])}
    from (
      select * replace (${list(untouched)}) from (${logged})
      union all by name
      select ${name(bucket)}, chapter, "group", ${raw(GAP_MOMENTS.map((each) => `sum(${AFTER_MOMENTS[each]})::bigint as recomposed_${each}`))}
      from (select *, ${byFold(scenarios, compositeUnder)} - det_composite as gap
            from ${messagesOf({ view, tests: [RESCORABLE, touched] })})
      group by all)
    group by grouping sets ((${name(bucket)}), (chapter, "group"))`);
}

export async function readRescoredThresholds(
  copy: Copy,
  view: View,
  scenarios: Scenario[],
): Promise<ThresholdSums> {
  const bar = byFold(scenarios, thresholdUnder);
  const [found] = await copy.rows<ThresholdSums>(sql`
    with peaks as materialized ${rescoredPeaks(copy, view, { tuned: scenarios })},
    cases as materialized ${casesOf(view, "tuned", bar)},
    outcomes as materialized (
      select *, ${outcomeOf("logged")} as "before", ${outcomeOf("tuned", bar)} as "after"
      from peaks where detSeen is not null and threshold is not null)
    select (select count(distinct player) from peaks where detSeen is not null) as players,
      array(select tally from (select "group", "before", "after", count(*) as cases from outcomes group by all) tally) as outcomes,
      ${marginTallies("tuned")} as tallies,
      ${CASE_COUNTS} as counts,
      array(select {userId: userId, chapter: chapter, outcome: outcome, kind: kind, distance: distance}
            from (from cases qualify row_number() over (partition by outcome order by distance desc, player, chapter) <= ${MOST_LISTED})
            join directory using (player) order by outcome desc, distance desc, player, chapter) as cases,
      array(select {userId: userId, chapter: chapter, "before": "before", "after": "after", deterministicPeak: det / ${SCALE},
                    peakBefore: logged / ${SCALE}, peakAfter: tuned / ${SCALE}}
            from (select *, "after" in ('premature', 'missed') as isWorse from outcomes where "before" <> "after"
                  order by isWorse desc, player, chapter limit ${MOST_LISTED})
            join directory using (player) order by isWorse desc, player, chapter) as changed`);
  return found as ThresholdSums;
}
