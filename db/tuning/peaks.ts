import { type SQL, sql } from "drizzle-orm";
import { isSelected, messagesOf, partsOf, type Test } from "@/db/copy/ask";
import { THRESHOLD } from "@/db/copy/columns";
import type { Copy } from "@/db/copy/copy";
import { list, name, stampOf } from "@/db/copy/sql";
import { byFold, compositeUnder, RESCORABLE, touchedBy } from "@/db/tuning/rescoring";
import { UNKNOWN_CHAPTER } from "@/lib/game";
import { DIMENSIONS } from "@/lib/query/dimensions";
import { ALL_TIME, type View } from "@/lib/query/view";
import { SCALE } from "@/lib/summaries/reading";
import { DAY_MS } from "@/lib/time/units";
import { MARGIN_STEP, type MarginTally } from "@/lib/tuning/margins";
import { MAX_MARGIN, type Scenario } from "@/lib/tuning/scenario";
import { NEAR_MISS_POINTS, PENDING_DAYS, type ThresholdCases } from "@/lib/tuning/threshold-cases";

// Whether a boss comes depends only on peaks. A table of peaks has a row for each player and chapter, with each
// scorer's highest composite up to the view's end (`det`) and within the view (`detSeen`).

export const MOST_LISTED = 100;

/** All that the view's players had sent by its end. */
function historyOf(view: View): View {
  return {
    ...view,
    span: { start: ALL_TIME.start, end: view.span.end },
    conditions: view.conditions.filter(({ dimension }) => DIMENSIONS[dimension].of === "player"),
  };
}

/** Partial peaks, those within the view marked as `seen`. */
function rolledPeaks(copy: Copy, view: View, tests: Test[]): SQL {
  const history = historyOf(view);
  // A view of just a stretch of time holds all that was sent in it.
  if (history.conditions.length === view.conditions.length) history.span.end = view.span.start;
  const by = ["player", "chapter", "group", "experience"] as const;
  const aggregates = ["lastStamp", "deterministicPeak", "bayesianPeak", "recomposedPeak"] as const;
  const parts = [view, history].map(
    (part) => sql`select *, ${sql.raw(String(part === view))} as seen
      from (${partsOf(copy, { view: part, tests, by, aggregates })})`,
  );
  return sql`select player, chapter, "group", experience, seen, lastStamp as stamp, deterministicPeak as det,
      bayesianPeak as logged, recomposedPeak from (${sql.join(parts, sql` union all `)})`;
}

function peaksOf(rows: SQL, scorers: string[]): SQL {
  const peaks = scorers.map(
    (scorer) => `max(${scorer}) as ${scorer}, max(if(seen, ${scorer}, null)) as ${scorer}Seen`,
  );
  return sql`(select player, chapter, "group", ${sql.raw(THRESHOLD)} as threshold, max(stamp) as lastStamp, ${sql.raw(peaks.join())}
    from (${rows}) group by player, chapter, "group")`;
}

/**
 * Of `det`, `logged` and each of the `scorers`, which has one scenario or one for each fold. Their scores count only
 * as far as they held for `confirmMessages` in a row.
 */
export function rescoredPeaks(copy: Copy, view: View, scorers: Record<string, Scenario[]>): SQL {
  const [names, scenarios] = [Object.keys(scorers), Object.values(scorers).flat()];
  const [touched, run] = [touchedBy(scenarios), scenarios[0]?.confirmMessages ?? 1];
  const each = (value: (scorer: SQL, folds: Scenario[]) => SQL): SQL =>
    list(
      Object.entries(scorers).map(([scorer, folds]) => sql`${value(name(scorer), folds)} as ${name(scorer)}`),
    );
  const rescored = sql`
    select player, chapter, "group", stamp, id, ${isSelected({ view })} as seen, ${each((_, folds) => byFold(folds, compositeUnder))}
    from ${messagesOf({ view: historyOf(view), tests: [RESCORABLE, touched] })}`;
  const confirmed = sql`
    select * replace (${each((scorer) => sql`if(row_number() over run < ${run}, null, min(${scorer}) over run)`)})
    from (${rescored}) window run as (partition by player, chapter order by stamp, id rows ${run - 1} preceding)`;
  const parts = sql`
    select *, ${each(() => sql`if(${touched.sql}, null, recomposedPeak)`)} from (${rolledPeaks(copy, view, [RESCORABLE])})
    union all by name
    select player, chapter, "group", seen, ${each((scorer) => sql`max(${scorer})`)}
    from (${run > 1 ? confirmed : rescored}) group by all`;
  return peaksOf(parts, ["det", "logged", ...names]);
}

/** Over a row of peaks, where `scorer` must reach `bar`. */
export function outcomeOf(scorer: string, bar: SQL = sql`threshold`): SQL {
  return sql`case when ${name(`${scorer}Seen`)} >= ${bar} then if(det < threshold, 'premature', 'both')
                  when detSeen >= threshold then if(${name(scorer)} >= ${bar}, 'both', 'missed')
                  else 'neither' end`;
}

/** Over `peaks`: a list of `MarginTally`. */
export function marginTallies(scorer: string, folds = 1): SQL {
  const reach = MAX_MARGIN / MARGIN_STEP + 1;
  return sql`array(select tally from (
    select "group" % ${folds} as fold, chapter, if(det < threshold, 'premature', 'missed') as outcome,
           greatest(${-reach}, floor((if(det < threshold, ${name(`${scorer}Seen`)}, ${name(scorer)}) - threshold)
                                     / ${MARGIN_STEP * SCALE})) * ${MARGIN_STEP} as clearance,
           count(*) as cases
    from peaks where detSeen >= threshold or (det < threshold and detSeen is not null) group by all) tally)`;
}

/** Over `peaks`: a table of the premature and missed thresholds, each with the other scorer's distance from its own. */
export function casesOf(view: View, scorer: string, bar: SQL = sql`threshold`): SQL {
  return sql`(
    with found as materialized (
      select player, chapter, lastStamp, ${outcomeOf(scorer, bar)} as outcome,
             if(outcome = 'premature', threshold - det, ${bar} - ${name(scorer)}) / ${SCALE} as distance
      from peaks where outcome in ('premature', 'missed'))
    select player, chapter, outcome, distance,
           case when distance <= ${NEAR_MISS_POINTS} then 'nearMiss'
                when lastStamp = latest and latest >= ${stampOf(view.span.end - PENDING_DAYS * DAY_MS)} then 'pending'
                else 'settled' end as kind
    from found join (select player, max(lastStamp) as latest from peaks semi join found using (player)
                     where chapter <> ${UNKNOWN_CHAPTER} group by all) using (player))`;
}

/** Over `cases`: the `counts` of `ThresholdCases`. */
export const CASE_COUNTS: SQL = sql`array(
  select tally from (select outcome, kind, count(*) as cases, median(distance) as medianDistance
                     from cases group by all) tally order by outcome desc, kind)`;

/** What the logged scorer's premature and missed thresholds are like, and what a margin would make of them. */
export async function readLoggedCases(
  copy: Copy,
  view: View,
): Promise<Pick<ThresholdCases, "counts"> & { tallies: MarginTally[] }> {
  const [found] = await copy.rows<Pick<ThresholdCases, "counts"> & { tallies: MarginTally[] }>(sql`
    with peaks as materialized ${peaksOf(rolledPeaks(copy, view, []), ["det", "logged"])},
    cases as ${casesOf(view, "logged")}
    select ${CASE_COUNTS} as counts, ${marginTallies("logged")} as tallies`);
  return found ?? { counts: [], tallies: [] };
}

/** The tallies of the logged composite and then of each scenario, by fold of players, all from one pass. */
export async function readMarginTallies(
  copy: Copy,
  view: View,
  scenarios: Scenario[],
  folds: number,
): Promise<MarginTally[][]> {
  const named = Object.fromEntries(scenarios.map((scenario, index) => [`tuned${index}`, [scenario]]));
  const [found] = await copy.rows<{ tallies: MarginTally[][] }>(sql`
    with peaks as materialized ${rescoredPeaks(copy, view, named)}
    select [${list(["logged", ...Object.keys(named)].map((scorer) => marginTallies(scorer, folds)))}] as tallies`);
  return found?.tallies ?? [];
}
