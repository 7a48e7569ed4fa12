import { type SQL, sql } from "drizzle-orm";
import { answerOf, conditionSql, isKept, partsOf } from "@/db/copy/ask";
import type { Copy } from "@/db/copy/copy";
import { allOf, list, name, stampOf } from "@/db/copy/sql";
import { CHAPTERS } from "@/lib/game";
import { CURVE_DAYS, type FlowName, TRIANGLE_WEEKS } from "@/lib/journeys/report";
import { DIMENSIONS, type Dimension } from "@/lib/query/dimensions";
import { EVERY_ROW, type View } from "@/lib/query/view";
import { dayOf } from "@/lib/time/period";

// Tables of what each player did. The figures and the player list both read them, so the two cannot disagree.
// An excluded stretch of time changes nothing about when a player came, went or advanced.

function conditionsOn(of: Dimension["of"], { conditions }: View): View["conditions"] {
  return conditions.filter(({ dimension }) => DIMENSIONS[dimension].of === of);
}

function isOfView(view: View): SQL {
  return allOf([isKept(view), ...conditionsOn("player", view).map(conditionSql)]);
}

/** The rows of `players` that are in the view: with a message that meets its conditions, if it has any. */
export function playersIn(copy: Copy, view: View): SQL {
  const conditions = conditionsOn("message", view);
  const writers = answerOf(copy, { view: { ...view, conditions }, by: ["player"], aggregates: ["messages"] });
  return sql`(from players where ${isOfView(view)}
    ${conditions.length > 0 ? sql`and player in (select player from ${writers})` : sql``})`;
}

/** Over `players`: the stamp of the first message in this chapter or a later one. */
export function firstFrom(chapter: number): SQL {
  const firsts = CHAPTERS.filter((each) => each >= chapter).map((each) => name(`entered${each}`));
  return firsts.length > 0 ? sql`least(${list(firsts)})` : sql`null::bigint`;
}

/**
 * Each `player` and `chapter` that was `entered` within the view, by a message that meets its conditions, with the
 * stamp at which they `advanced`, if ever. One who `wasThere` when the log began entered at an unknown time.
 */
export function staysIn(copy: Copy, view: View): SQL {
  const conditions = conditionsOn("message", view);
  const firsts = answerOf(copy, {
    view: { ...view, conditions, withExcluded: true },
    by: ["player", "chapter"],
    aggregates: ["firstStamp"],
  });
  const byMessage = sql`semi join (select player, chapter, firstStamp as entered from ${firsts}) using (player, chapter, entered)`;
  const each = (value: (chapter: number) => SQL): SQL => sql`unnest([${list(CHAPTERS.map(value))}])`;
  // The log is searched only for the few who were in a later chapter before this one.
  return sql`(
    with stays as materialized (
      select player, chapter, entered, later, entered = firstStamp and playedBefore as wasThere
      from (select player, firstStamp, playedBefore, ${each((chapter) => sql`${chapter}`)} as chapter,
                   ${each((chapter) => name(`entered${chapter}`))} as entered, ${each((chapter) => firstFrom(chapter + 1))} as later
            from players where ${isOfView(view)}) ${conditions.length > 0 ? byMessage : sql``}
      where entered >= ${stampOf(view.span.start)} and entered < ${stampOf(view.span.end)})
    select player, chapter, entered, wasThere, if(later < entered, again, later) as advanced
    from stays left join (
      select player, back.chapter, min(stamp) as again
      from messages join (from stays where later < entered) back using (player)
      where messages.chapter > back.chapter and stamp >= entered and not repeated group by all) using (player, chapter))`;
}

/**
 * The players who joined within the view, on `joinedOn`. One who `playedBefore` their first logged message did not
 * really. `days` and `weeks` have a bit set for each day and calendar week since then in which they wrote.
 */
export function newcomersIn(copy: Copy, view: View, logStart: number): SQL {
  const { start, end } = view.span;
  const joined = sql`least(createdAt, firstStamp / 1000)`;
  const written = partsOf(copy, {
    view: { ...EVERY_ROW, span: view.span },
    by: ["player", "day"],
    aggregates: ["messages"],
  });
  const bits = (offset: SQL, most: number): SQL =>
    sql`bit_or(if(${offset} between 0 and ${most}, 1 << (${offset})::int, 0))`;
  return sql`(
    with newcomers as materialized (
      select player, joinedOn, date_trunc('week', joinedOn)::date as monday, coalesce(playedBefore, false) as playedBefore
      from ${playersIn(copy, view)}
      where ${joined} >= ${start} and ${joined} < ${end} and joinedOn >= ${dayOf(logStart, copy.timeZone)}::date)
    select newcomers.*, coalesce(days, 0) as days, coalesce(weeks, 0) as weeks from newcomers left join (
      select player, ${bits(sql`day - joinedOn`, CURVE_DAYS)} as days, ${bits(sql`(day - monday) // 7`, TRIANGLE_WEEKS)} as weeks
      from (${written}) join newcomers using (player) group by player) using (player))`;
}

/** Over `state_changes`: whether the field changes within the view at the row's end. */
export function changesIn({ span }: View, field: FlowName): SQL {
  return sql`(${name(field)} <> ${name(`next_${field}`)} and until >= ${stampOf(span.start)} and until < ${stampOf(span.end)})`;
}

/** The time of the log's first message, in epoch milliseconds. */
export async function logStartOf(copy: Copy): Promise<number> {
  const [found] = await copy.rows<{ start: number | null }>(
    sql`select min(firstStamp) // 1000 as start from players`,
  );
  return found?.start ?? 0;
}
