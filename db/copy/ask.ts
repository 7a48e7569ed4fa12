import { rollup as groupBy, sum } from "d3-array";
import { type SQL, sql } from "drizzle-orm";
import {
  AGGREGATES,
  type Aggregate,
  type AggregateName,
  KEYS,
  type KeyName,
  typeOf,
} from "@/db/copy/columns";
import type { Copy } from "@/db/copy/copy";
import { ROLLUPS, type Rollup } from "@/db/copy/rollups";
import { allOf, list, name, stampedIn } from "@/db/copy/sql";
import type { Condition } from "@/lib/query/conditions";
import { DIMENSIONS, type Dimension, type DimensionName, NO_SEGMENT } from "@/lib/query/dimensions";
import type { View } from "@/lib/query/view";
import { recordOf } from "@/lib/records";
import { dayOf, type Span } from "@/lib/time/period";
import { spanAround } from "@/lib/time/span-around";

/** A further test of a message, which reads only these keys. */
export type Test = { keys: KeyName[]; sql: SQL };

/** Which messages. Retried writes are left out, unless `repeats` asks for just those. */
export type Selection = { view: View; tests?: Test[]; repeats?: boolean };

export type Question<
  Key extends KeyName = KeyName,
  Name extends AggregateName = AggregateName,
> = Selection & {
  by: readonly Key[];
  aggregates: readonly Name[];
};

/** How far a copy's rollups reach. */
export type Rolled = Pick<Copy, "timeZone" | "rolledUntil">;

type TextKey = Exclude<DimensionName, "chapter" | "hour">;

export type Answer<Key extends KeyName, Name extends AggregateName> = {
  [Each in Key]: Each extends TextKey ? string : number;
} & Record<Name, number>;

function isOfPlayer(key: KeyName): key is DimensionName {
  return (DIMENSIONS as Partial<Record<KeyName, Dimension>>)[key]?.of === "player";
}

/** A dimension over a row that stores it, or for a player's, over a row of `players`. */
function dimensionSql(dimension: DimensionName): SQL {
  return isOfPlayer(dimension)
    ? sql.raw(`(${DIMENSIONS[dimension].sql})::${typeOf(dimension)}`)
    : name(dimension);
}

function isInSegments(names: string[]): SQL {
  const inAny = sql`player in (select member from segment_members where name in (${list(names.map((each) => sql`${each}`))}))`;
  return names.includes(NO_SEGMENT)
    ? sql`(${inAny} or player not in (select member from segment_members))`
    : inAny;
}

export function conditionSql({ dimension, values, negated }: Condition): SQL {
  const wanted = values.map((value) => sql`${value}::${sql.raw(typeOf(dimension))}`);
  const holds =
    dimension === "segment" ? isInSegments(values) : sql`${dimensionSql(dimension)} in (${list(wanted)})`;
  return negated ? sql`(${holds}) is not true` : holds;
}

/** Over a message, a rollup's row or a row of `players`: whether the exclusions leave it in the view. */
export function isKept({ withExcluded }: Pick<View, "withExcluded">): SQL {
  return withExcluded ? sql`true` : sql`not excluded`;
}

function testsOf({ view: { conditions, withExcluded }, tests = [] }: Selection): Test[] {
  const ofPlayer = conditions.filter(({ dimension }) => isOfPlayer(dimension));
  const ofMessage = conditions.filter(({ dimension }) => !isOfPlayer(dimension));
  const players = sql`player in (select player from players where ${allOf(ofPlayer.map(conditionSql))})`;
  return [
    { keys: ["excluded"], sql: isKept({ withExcluded }) },
    ...ofMessage.map((condition) => ({ keys: [condition.dimension], sql: conditionSql(condition) })),
    ...(ofPlayer.length > 0 ? [{ keys: ["player" as const], sql: players }] : []),
    ...tests,
  ];
}

function keysRead(selection: Selection, by: readonly KeyName[]): KeyName[] {
  const keys = [...by, ...testsOf(selection).flatMap((test) => test.keys)];
  return [...new Set(keys.map((key) => (isOfPlayer(key) ? "player" : key)))];
}

/** The rows of `source` that pass the selection's tests, with the players' dimensions among `by`. */
export function passing(source: SQL, selection: Selection, by: readonly KeyName[]): SQL {
  const ofPlayer = by.filter(isOfPlayer).map((key) => sql`${dimensionSql(key)} as ${name(key)}`);
  const joined =
    ofPlayer.length > 0 ? sql`join (select player, ${list(ofPlayer)} from players) using (player)` : sql``;
  // A player of the chosen segments may be in others too, which the split leaves out.
  const chosen = selection.view.conditions
    .filter(({ dimension, negated }) => DIMENSIONS[dimension].overlaps && by.includes(dimension) && !negated)
    .map(({ dimension, values }) => sql`${name(dimension)} in (${list(values.map((each) => sql`${each}`))})`);
  return sql`${source} ${joined} where ${allOf([...testsOf(selection).map((test) => test.sql), ...chosen])}`;
}

/** Over a row of `messages`: whether the selection holds it. Its tests may read only stored keys. */
export function isSelected(selection: Selection): SQL {
  return sql`(${allOf([stampedIn(selection.view.span), ...testsOf(selection).map((test) => test.sql)])})`;
}

/** What follows `from` to list a selection's messages. It is the one that counts them, so the two cannot disagree. */
export function messagesOf(
  selection: Selection,
  by: readonly KeyName[] = [],
  spans = [selection.view.span],
): SQL {
  const derived = keysRead(selection, by).flatMap((key) => {
    const expression = KEYS[key as keyof typeof KEYS];
    return expression ? sql`${sql.raw(expression)} as ${name(key)}` : [];
  });
  const stretches = spans.map(
    (span) => sql`select ${list([sql`*`, ...derived])} from messages
      where ${stampedIn(span)} and ${sql.raw(selection.repeats ? "repeated" : "not repeated")}`,
  );
  return passing(sql`(${sql.join(stretches, sql` union all `)})`, selection, by);
}

function fromMessages(question: Question, spans: Span[]): SQL {
  const { by, aggregates } = question;
  const reads = aggregates.flatMap((each) => (AGGREGATES[each] as Aggregate).reads ?? []);
  const parts = aggregates.map((each) => sql.raw(`${AGGREGATES[each].of} as "${each}"`));
  return sql`select ${list([...by.map(name), ...parts])} from ${messagesOf(question, [...by, ...reads], spans)}`;
}

function fromRollup(question: Question, { table }: Rollup, { start, end }: Span, timeZone: string): SQL {
  const days = sql`(from ${name(table)} where day >= ${dayOf(start, timeZone)}::date and day < ${dayOf(end, timeZone)}::date)`;
  return sql`select ${list([...question.by, ...question.aggregates].map(name))}
    from ${passing(days, question, question.by)}`;
}

function rollupFor(question: Question, rollups: Rollup[]): Rollup | undefined {
  const keys = keysRead(question, question.by);
  return rollups.find(
    ({ by, aggregates }) =>
      keys.every((key) => by.includes(key)) && question.aggregates.every((each) => aggregates.includes(each)),
  );
}

/** Partial results, of which several rows can share their keys: whole days from a rollup, the rest from messages. */
export function partsOf({ timeZone, rolledUntil }: Rolled, question: Question, rollups = ROLLUPS): SQL {
  const { span } = question.view;
  const rollup = rollupFor(question, rollups);
  const days = {
    start: spanAround(span.start - 1, "day", timeZone).end,
    end: Math.min(rolledUntil, spanAround(span.end, "day", timeZone).start),
  };
  if (!rollup || question.repeats || days.start >= days.end) return fromMessages(question, [span]);

  const edges = [
    { start: span.start, end: days.start },
    { start: days.end, end: span.end },
  ].filter(({ start, end }) => start < end);
  const rolled = fromRollup(question, rollup, days, timeZone);
  return edges.length === 0 ? rolled : sql`${rolled} union all ${fromMessages(question, edges)}`;
}

function merged(question: Question, parts: SQL, type: "bigint" | "double"): SQL {
  const totals = question.aggregates.map((each) => {
    const { merge } = AGGREGATES[each];
    const value = `${merge}("${each}")`;
    return sql.raw(`${merge === "sum" ? `coalesce(${value}, 0)` : value}::${type} as "${each}"`);
  });
  return sql`select ${list([...question.by.map(name), ...totals])} from (${parts}) group by all`;
}

/** A question as a table to build on, with one row for each combination of its keys that has a message. */
export function answerOf(copy: Rolled, question: Question, rollups = ROLLUPS): SQL {
  return sql`(${merged(question, partsOf(copy, question, rollups), "bigint")})`;
}

/** Any aggregates, by any keys, under any filter. */
export function ask<const Key extends KeyName, const Name extends AggregateName>(
  copy: Copy,
  question: Question<Key, Name>,
): Promise<Answer<Key, Name>[]> {
  // As doubles, which reach JavaScript several times faster.
  return copy.rows(merged(question, partsOf(copy, question), "double"));
}

/** The messages by each of several keys in turn. Where no rollup serves, one pass counts them all. */
export async function countByEach<const Key extends keyof typeof KEYS>(
  copy: Copy,
  view: View,
  keys: readonly Key[],
): Promise<Record<Key, Map<number, number>>> {
  const counts = (by: readonly Key[]): Question<Key, "messages"> => ({ view, by, aggregates: ["messages"] });
  const passes = keys.every((key) => rollupFor(counts([key]), ROLLUPS)) ? keys.map((key) => [key]) : [keys];
  const rows = (await Promise.all(passes.map((by) => ask(copy, counts(by))))).flat();
  return recordOf(keys, (key) =>
    groupBy(
      rows.filter((row) => typeof row[key] === "number"),
      (found) => sum(found, ({ messages }) => messages),
      (row) => row[key] as number,
    ),
  );
}

export async function countMessages(copy: Copy, selection: Selection): Promise<number> {
  const [total] = await ask(copy, { ...selection, by: [], aggregates: ["messages"] });
  return total?.messages ?? 0;
}
