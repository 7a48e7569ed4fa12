import { type SQL, sql } from "drizzle-orm";
import { thresholdSets } from "@/db/agreement/players";
import { partsOf, type Question, type Rolled } from "@/db/copy/ask";
import { AGGREGATES, type AggregateName } from "@/db/copy/columns";
import { allOf, list, localDay, name, stampOf } from "@/db/copy/sql";
import { VALUE_SUMS, valuesInView } from "@/db/signals/values";
import type { Split } from "@/lib/explore/links";
import {
  CHURN_DAYS,
  MEASURES,
  type MeasureName,
  type PlayerSource,
  type Source,
} from "@/lib/explore/measures";
import type { PlayerSelection } from "@/lib/players/selection";
import type { View } from "@/lib/query/view";
import { dayOf, type Span } from "@/lib/time/period";
import { DAY_MS } from "@/lib/time/units";

/** The columns that hold the splits' values, each followed by a comma. */
export function keyColumns(splits: Split[]): SQL {
  return sql.raw(splits.map((_, index) => `key${index}, `).join(""));
}

function splitKeys(splits: Split[]): SQL[] {
  return splits.map(({ dimension, kept }, index) => {
    const value = name(dimension);
    const isKept = kept && sql`${value}::varchar in (${list(kept.map((each) => sql`${each}`))})`;
    return sql`${isKept ? sql`if(${isKept}, ${value}, null)` : value} as ${name(`key${index}`)}`;
  });
}

/** A question's partial results, with the splits' values in `keyColumns`. */
export function splitParts(copy: Rolled, question: Question, splits: Split[]): SQL {
  const by = [...splits.map(({ dimension }) => dimension), ...question.by];
  return sql`(select ${list([...splitKeys(splits), ...[...question.by, ...question.aggregates].map(name)])}
    from (${partsOf(copy, { ...question, by })}))`;
}

/** An exclusion does not make anybody silent. */
function wrote(copy: Rolled, span: Span, by: Question["by"]): SQL {
  const parts = partsOf(copy, {
    view: { span, conditions: [], withExcluded: true },
    by,
    aggregates: ["messages"],
  });
  return sql`(select ${list(by.map(name))} from (${parts}))`;
}

type Fact = (copy: Rolled, view: View) => SQL;

function chapters(set: "played" | "premature" | "missed"): Fact {
  return (_, view) => sql`bit_count(${thresholdSets(view)[set]})`;
}

/** Whoever joined before the log begins may have written on a day that it no longer holds. */
function sawDay(day: number): Fact {
  return ({ timeZone }, { span }) => sql`joinedOn >= ${dayOf(span.start, timeZone)}::date
    and joinedOn >= (select ${localDay(sql`min(firstStamp) / 1000`, timeZone)} from players)
    and joinedOn + ${day} < ${dayOf(span.end, timeZone)}::date`;
}

function wroteOnDay(day: number): Fact {
  return (copy, { span }) => sql`player in (
    select player from ${wrote(copy, span, ["player", "day"])} join players using (player) where day = joinedOn + ${day})`;
}

const lately = ({ span: { end } }: View): Span => ({ start: end - CHURN_DAYS * DAY_MS, end });

/** What a measure can read of a player that depends on the view. */
const FACTS: Record<string, Fact> = {
  playedChapters: chapters("played"),
  prematureChapters: chapters("premature"),
  missedChapters: chapters("missed"),
  sawDay1: sawDay(1),
  sawDay7: sawDay(7),
  wroteOnDay1: wroteOnDay(1),
  wroteOnDay7: wroteOnDay(7),
  wroteEarlier: (_: Rolled, view: View): SQL => sql`inView.firstStamp < ${stampOf(lately(view).start)}`,
  silentLately: (copy: Rolled, view: View): SQL =>
    sql`player not in ${wrote(copy, lately(view), ["player"])}`,
};

const TIMED_PLAYERS: PlayerSource = {
  of: "players",
  reads: ["timed"],
  counts: "timed > 0",
  sums: { trials: "timed" },
};

export function playerSource(source: Source): PlayerSource {
  return source.of === "latency" ? TIMED_PLAYERS : source;
}

/** What follows `from` for a row for each player that a measure counts, in each combination of the splits. */
export function countedPlayers(
  copy: Rolled,
  { reads, counts, signal }: PlayerSource,
  view: View,
  splits: Split[] = [],
): SQL {
  if (signal !== undefined) {
    const values = valuesInView(
      copy,
      [signal],
      view,
      splits.map(({ dimension }) => dimension),
    );
    return sql`(select ${list([...splitKeys(splits), sql`userId, "group"`, VALUE_SUMS])} from ${values} group by all)`;
  }
  const aggregates = reads.filter((each): each is AggregateName => each in AGGREGATES);
  const merged = aggregates.map((each) =>
    sql.raw(`${AGGREGATES[each].merge}("${each}")::bigint as "${each}"`),
  );
  const facts = reads.flatMap((each) =>
    FACTS[each] ? sql`(${FACTS[each](copy, view)}) as ${name(each)}` : [],
  );
  return sql`(
    select ${list([sql`*`, ...facts])}
    from (select ${keyColumns(splits)} player, ${list(merged)}
          from ${splitParts(copy, { view, by: ["player"], aggregates }, splits)} group by all) inView
    join players using (player)
  ) where ${sql.raw(counts)}`;
}

/** The sums and the count of `players`, by the splits and by group of players. */
export function groupSums(copy: Rolled, source: PlayerSource, view: View, splits: Split[]): SQL {
  return sumsOver(countedPlayers(copy, source, view, splits), source, splits);
}

export function sumsOver(counted: SQL, source: PlayerSource, splits: Split[]): SQL {
  const sums = Object.entries(source.sums).map(([each, part]) =>
    sql.raw(`sum(${part})::double as "${each}"`),
  );
  return sql`select ${keyColumns(splits)} "group", count(userId)::int as players, ${list(sums)}
    from ${counted} group by all`;
}

/** Over `players`: whether they are among those whom a row or a bar of `/explore` counted. */
export function isCounted(copy: Rolled, view: View, selection: PlayerSelection): SQL[] {
  const { countedIn, caseOf, least, below, metric = "composite" } = selection;
  const among = (measure: MeasureName, tests: (source: PlayerSource) => SQL[]): SQL => {
    const source = playerSource(MEASURES[measure].source(metric));
    return sql`player in (select player from ${countedPlayers(copy, source, view)} and ${allOf(tests(source))})`;
  };
  const inBar = ({ own = "null" }: PlayerSource): SQL[] => [
    ...(least === undefined ? [] : [sql`(${sql.raw(own)})::double >= ${least}`]),
    ...(below === undefined ? [] : [sql`(${sql.raw(own)})::double < ${below}`]),
  ];
  return [
    ...(countedIn ? [among(countedIn, inBar)] : []),
    ...(caseOf ? [among(caseOf, ({ sums }) => [sql.raw(`${sums.cases} > 0`)])] : []),
  ];
}
