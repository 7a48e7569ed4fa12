import { type SQL, sql } from "drizzle-orm";
import type { Copy } from "@/db/copy/copy";
import { list, name, stampOf } from "@/db/copy/sql";
import { changesIn, firstFrom, newcomersIn, playersIn, staysIn } from "@/db/journeys/paths";
import { membersOf } from "@/db/rollouts/members";
import { CHAPTERS } from "@/lib/game";
import type { FlowSums } from "@/lib/journeys/flows";
import { CURVE_DAYS, FLOWS, TRIANGLE_WEEKS } from "@/lib/journeys/report";
import type { DaySums } from "@/lib/journeys/retention";
import type { StaySums } from "@/lib/journeys/stays";
import { DIMENSIONS, type DimensionName } from "@/lib/query/dimensions";
import type { View } from "@/lib/query/view";
import { cohortsOf, type Rollout } from "@/lib/rollouts/rollout";
import { DAY_MS } from "@/lib/time/units";

/** A table of `player` and `label`. They are in that group from the stamp `since`, on the day `sinceOn`, to `until`. */
export type Groups = SQL;

const ALWAYS = sql`'-infinity'::double as since, 'infinity'::double as until`;

export function dimensionGroups(dimension: DimensionName, { conditions }: View): Groups {
  const { sql: value, kind, overlaps } = DIMENSIONS[dimension];
  const chosen = overlaps && conditions.find((each) => each.dimension === dimension && !each.negated);
  return sql`(from (select player, (${sql.raw(value)})${sql.raw(kind === "week" ? "::date" : "")}::varchar as label,
                           ${ALWAYS}, null::date as sinceOn from players)
    where ${chosen ? sql`label in (${list(chosen.values.map((each) => sql`${each}`))})` : sql`label is not null`})`;
}

export function armGroups(rollout: Rollout): Groups {
  return sql`(select player, [${list(cohortsOf(rollout).map((cohort) => sql`${cohort}::varchar`))}][arm + 1] as label,
                     round(joined * 1000) as since, least("left", ${rollout.endedAt ?? Number.POSITIVE_INFINITY}) * 1000 as until,
                     joinedOn as sinceOn
              from ${membersOf(rollout)})`;
}

/** `stays` has `chapter`, `label`, `wasThere`, and the stamps `entered`, `advanced`, `since` and `until`. */
async function readDurations(copy: Copy, stays: SQL, end: number): Promise<StaySums[]> {
  // In milliseconds and as JSON, which reaches JavaScript several times faster than rows do.
  const times = (stamp: SQL, test: SQL): SQL =>
    sql`coalesce(to_json(list(((${stamp} - entered) / 1000)::bigint) filter (not wasThere and ${test})), '[]')`;
  const found = await copy.rows<
    Omit<StaySums, "durations"> & Record<"events" | "censored" | "entries", string>
  >(sql`
    select chapter, label, count_if(wasThere) as leftOut, ${times(sql`exit`, sql`happened`)} as events,
           ${times(sql`exit`, sql`not happened`)} as censored, ${times(sql`greatest(since, entered)`, sql`since >= entered + 1000`)} as entries
    from (select *, least(until, ${stampOf(end)}) as cut, coalesce(advanced < cut, false) as happened,
                 greatest(entered, if(happened, advanced, cut)) as exit from ${stays})
    where entered < until and (since <= entered or exit >= since + 1000) group by all`);
  const days = (json: string): Float64Array =>
    Float64Array.from(JSON.parse(json))
      .sort()
      .map((ms) => ms / DAY_MS);
  return found.map(({ events, censored, entries, ...row }) => ({
    ...row,
    durations: { events: days(events), censored: days(censored), entries: days(entries) },
  }));
}

/** Without `groups`, of all players together. */
export function readStays(copy: Copy, view: View, groups?: Groups): Promise<StaySums[]> {
  const stays = groups
    ? sql`${staysIn(copy, view)} join ${groups} using (player)`
    : sql`(select *, '' as label, ${ALWAYS} from ${staysIn(copy, view)})`;
  return readDurations(copy, stays, view.span.end);
}

/** From each assignment within the view to each chapter that the player had yet to reach. */
export function readReaching(copy: Copy, view: View, arms: Groups, logStart: number): Promise<StaySums[]> {
  const targets = CHAPTERS.slice(1);
  const stays = sql`(from (
    select label, since, until, since as entered, false as wasThere, unnest([${sql.raw(targets.join())}]) as chapter,
           unnest([${list(targets.map(firstFrom))}]) as advanced, firstStamp, playedBefore
    from ${playersIn(copy, view)} join ${arms} using (player)
    where since >= ${stampOf(Math.max(view.span.start, logStart))} and since < ${stampOf(view.span.end)})
    where advanced is null or (advanced > entered and not (advanced = firstStamp and playedBefore)))`;
  return readDurations(copy, stays, view.span.end);
}

/** An arm counts only those who were assigned on the day that they joined. Any others had to come back to be assigned. */
export function readRetention(copy: Copy, view: View, logStart: number, groups?: Groups): Promise<DaySums[]> {
  const counts = (bits: string, most: number): SQL =>
    sql.raw(`[${Array.from({ length: most }, (_, index) => `sum((${bits} >> ${index + 1}) & 1)::int`)}]`);
  const labelled = groups
    ? sql`select *, null as label from everyone union all
          select everyone.*, label from everyone join ${groups} using (player) where sinceOn is null or sinceOn <= joinedOn`
    : sql`select *, null as label from everyone`;
  return copy.rows(sql`
    with everyone as ${newcomersIn(copy, view, logStart)}
    select label, joinedOn, monday as week, playedBefore, count(*) as players,
           ${counts("days", CURVE_DAYS)} as days, ${counts("weeks", TRIANGLE_WEEKS)} as weeks
    from (${labelled}) group by all`);
}

/** Time counts up to a player's last message, since a state stays as it is once they have gone. */
export function readFlows(copy: Copy, view: View): Promise<FlowSums[][]> {
  const { start, end } = view.span;
  return Promise.all(
    FLOWS.map((field) =>
      copy.rows<FlowSums>(sql`
        with own as (
          select player, "group", ${name(field)} as "from", if(${changesIn(view, field)}, ${name(`next_${field}`)}, null) as "to",
                 count(*) as changes,
                 sum(greatest(0, least(until, ${stampOf(end)}, coalesce(lastStamp, 0)) - greatest(since, ${stampOf(start)}))) as time
          from state_changes join (select player, "group", lastStamp from ${playersIn(copy, view)}) using (player)
          where until >= ${stampOf(start)} and since < ${stampOf(end)} group by all)
        select "group", "from", "to", count(*) as players, sum(changes)::double as changes, 0 as days
        from own where "to" is not null group by all
        union all
        select "group", "from", null, count(distinct player), coalesce(sum(changes) filter ("to" is not null), 0), sum(time) / ${DAY_MS * 1000}
        from own where time > 0 or "to" is not null group by "group", "from"`),
    ),
  );
}

/** A player's recorded moods, oldest first. `at` is in epoch milliseconds. */
export function readMoods(copy: Copy, userId: string): Promise<{ at: number; mood: string }[]> {
  return copy.rows(sql`select since / 1000 as at, mood from state_changes
    where player = (select player from directory where userId = ${userId}::uuid) order by since`);
}
