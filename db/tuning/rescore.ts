import { sql } from "drizzle-orm";
import { messagesOf } from "@/db/copy/ask";
import type { Copy } from "@/db/copy/copy";
import { name } from "@/db/copy/sql";
import {
  CASE_COUNTS,
  casesOf,
  MOST_LISTED,
  marginTallies,
  outcomeOf,
  rescoredPeaks,
} from "@/db/tuning/peaks";
import { byFold, compositeUnder, RESCORABLE, thresholdUnder } from "@/db/tuning/rescoring";
import type { View } from "@/lib/query/view";
import { SCALE } from "@/lib/summaries/reading";
import { SIDES, type SumsRow, type ThresholdSums } from "@/lib/tuning/comparison";
import type { Scenario } from "@/lib/tuning/scenario";

// One pass adds up the gaps, and another finds the peaks. With several scenarios, each rescores one fold of players.

const SUMS = {
  pairs: "count(*)",
  deterministic: "sum(det)",
  deterministicSquared: "sum(det * det)",
  ...Object.fromEntries(
    SIDES.flatMap((side) => [
      [`${side}_difference`, `sum(${side}Gap)`],
      [`${side}_differenceSquared`, `sum(${side}Gap * ${side}Gap)`],
      [`${side}_product`, `sum(det * ${side}Gap)`],
      [`${side}_absolute`, `sum(abs(${side}Gap))`],
    ]),
  ),
};

/** Rows by `bucket`, and rows by chapter and group. */
export function readRescoredSums(
  copy: Copy,
  view: View,
  scenarios: Scenario[],
  bucket: "day" | "hourStart",
): Promise<SumsRow[]> {
  const entries = Object.entries(SUMS);
  return copy.rows(sql`
    select bucket, chapter, "group", ${sql.raw(entries.map(([column]) => `sum(${column})::double as ${column}`).join())}
    from (
      select bucket, chapter, "group", ${sql.raw(entries.map(([column, total]) => `${total} as ${column}`).join())}
      from (select ${name(bucket)} as bucket, chapter, "group", det_composite::int as det,
                   (bay_composite - det_composite)::int as beforeGap,
                   ${byFold(scenarios, compositeUnder)} - det_composite as afterGap
            from ${messagesOf({ view, tests: [{ keys: [], sql: RESCORABLE }] })})
      group by all)
    group by grouping sets ((bucket), (chapter, "group"))`);
}

export async function readRescoredThresholds(
  copy: Copy,
  view: View,
  scenarios: Scenario[],
): Promise<ThresholdSums> {
  const scores = { tuned: byFold(scenarios, compositeUnder) };
  const bar = byFold(scenarios, thresholdUnder);
  const [found] = await copy.rows<ThresholdSums>(sql`
    with peaks as materialized ${rescoredPeaks(view, scores, scenarios[0]?.confirmMessages)},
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
