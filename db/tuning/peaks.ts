import { type SQL, sql } from "drizzle-orm";
import { isSelected, messagesOf, partsOf } from "@/db/copy/ask";
import { THRESHOLD } from "@/db/copy/columns";
import type { Copy } from "@/db/copy/copy";
import { list, name, stampOf } from "@/db/copy/sql";
import { RESCORABLE } from "@/db/tuning/rescoring";
import { UNKNOWN_CHAPTER } from "@/lib/game";
import { DIMENSIONS } from "@/lib/query/dimensions";
import { ALL_TIME, type View } from "@/lib/query/view";
import { SCALE } from "@/lib/summaries/reading";
import { DAY_MS } from "@/lib/time/units";
import { MARGIN_STEP, type MarginTally } from "@/lib/tuning/margins";
import { MAX_MARGIN } from "@/lib/tuning/scenario";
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

function peaksOf(rows: SQL, scorers: string[]): SQL {
  const each = (column: (scorer: string) => string): SQL => sql.raw(scorers.map(column).join());
  return sql`(
    select player, chapter, "group", ${sql.raw(THRESHOLD)} as threshold, max(stamp) as lastStamp,
           ${each((scorer) => `max(${scorer}) as ${scorer}, max(if(seen, ${scorer}, null)) as ${scorer}Seen`)}
    from (select player, chapter, "group", seen, max(stamp) as stamp, ${each((scorer) => `max(${scorer}) as ${scorer}`)}
          from (${rows}) group by all)
    group by player, chapter, "group")`;
}

/** Of `det` and `logged`, without a look at most messages. */
export function loggedPeaks(copy: Copy, view: View): SQL {
  const history = historyOf(view);
  // A view of just a stretch of time holds all that was sent in it.
  if (history.conditions.length === view.conditions.length) history.span.end = view.span.start;
  const parts = [view, history].map(
    (
      part,
    ) => sql`select player, chapter, "group", ${sql.raw(String(part === view))} as seen, lastStamp as stamp,
                         deterministicPeak as det, bayesianPeak as logged
      from (${partsOf(copy, { view: part, by: ["player", "chapter", "group"], aggregates: ["lastStamp", "deterministicPeak", "bayesianPeak"] })})`,
  );
  return peaksOf(sql.join(parts, sql` union all `), ["det", "logged"]);
}

/** Of `det`, `logged` and each of `scores`. Those count only as far as they held for `confirmMessages` in a row. */
export function rescoredPeaks(view: View, scores: Record<string, SQL>, confirmMessages = 1): SQL {
  const names = Object.keys(scores);
  const rescored = sql`
    select player, chapter, "group", stamp, id, ${isSelected({ view })} as seen, det_composite as det,
           bay_composite as logged, ${list(Object.entries(scores).map(([scorer, score]) => sql`${score} as ${name(scorer)}`))}
    from ${messagesOf({ view: historyOf(view), tests: [{ keys: [], sql: RESCORABLE }] })}`;
  const held = names.map(
    (scorer) =>
      sql`if(row_number() over run < ${confirmMessages}, null, min(${name(scorer)}) over run) as ${name(scorer)}`,
  );
  const confirmed = sql`select * replace (${list(held)}) from (${rescored})
    window run as (partition by player, chapter order by stamp, id rows ${confirmMessages - 1} preceding)`;
  return peaksOf(confirmMessages > 1 ? confirmed : rescored, ["det", "logged", ...names]);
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
    with peaks as materialized ${loggedPeaks(copy, view)}, cases as ${casesOf(view, "logged")}
    select ${CASE_COUNTS} as counts, ${marginTallies("logged")} as tallies`);
  return found ?? { counts: [], tallies: [] };
}

/** The tallies of the logged composite and then of each score, by fold of players, all from one pass. */
export async function readMarginTallies(
  copy: Copy,
  view: View,
  scores: SQL[],
  folds: number,
): Promise<MarginTally[][]> {
  const named = Object.fromEntries(scores.map((score, index) => [`score${index}`, score]));
  const [found] = await copy.rows<{ tallies: MarginTally[][] }>(sql`
    with peaks as materialized ${rescoredPeaks(view, named)}
    select [${list(["logged", ...Object.keys(named)].map((scorer) => marginTallies(scorer, folds)))}] as tallies`);
  return found?.tallies ?? [];
}
