import { type SQL, sql } from "drizzle-orm";
import { passing, type Rolled } from "@/db/copy/ask";
import { typeOf } from "@/db/copy/columns";
import { list, name, stampedIn } from "@/db/copy/sql";
import { UNKNOWN_CHAPTER } from "@/lib/game";
import { DIMENSIONS, type DimensionName } from "@/lib/query/dimensions";
import type { View } from "@/lib/query/view";
import { FIRST_RELEASE } from "@/lib/releases/release";
import { PLAYER_GROUPS } from "@/lib/stats/moments";

/** The dimensions that a value has by its time alone. It has the others only through its player. */
const OF_TIME: DimensionName[] = ["hour", "weekday", "day", "week", "release"];

/** What those dimensions, and the cohort, are made from. */
function origins(timeZone: string, used: DimensionName[]): SQL[] {
  const release = sql`coalesce((select arg_max(releases.name, since) from releases where since * 1000 <= stamp), ${FIRST_RELEASE}) as named_release`;
  // Turning each time into the zone's costs more than all the rest, and only the hour needs it.
  const hour = used.includes("hour")
    ? sql`timezone(${timeZone}, to_timestamp(stamp // 1000000))`
    : sql`day::timestamp`;
  return [
    sql`${hour} as local_hour`,
    ...(used.includes("release") ? [release] : []),
    ...(used.includes("cohort") ? [sql`assigned_cohort`] : []),
  ];
}

/** The entry in force at a time is the last recorded among those that had taken effect. */
const WITH_COHORT = sql`asof left join (
  select userId as member, since as began, arg_max_null(cohort, serial) over (partition by userId order by since) as assigned_cohort
  from assignments) on userId = member and stamp >= began`;

/**
 * The values of these signals in a view's span, or with no `names` of all, with the message dimensions among `used`.
 * A value takes its chapter and the like from its player's last message up to then.
 */
export function signalValues(
  { timeZone }: Rolled,
  names: string[] | null,
  { span }: View,
  used: DimensionName[],
): SQL {
  const ofMessage = [...new Set(used)].filter((each) => DIMENSIONS[each].of === "message");
  const borrowed = ofMessage.filter((each) => !OF_TIME.includes(each) && each !== "cohort");
  const columns = ofMessage.map((each) => {
    const unknown = DIMENSIONS[each].kind === "number" ? UNKNOWN_CHAPTER : "'unknown'";
    const value = borrowed.includes(each)
      ? `coalesce(latest."${each}"::varchar, ${unknown}::varchar)`
      : DIMENSIONS[each].sql;
    return sql.raw(`(${value})::${typeOf(each)} as "${each}"`);
  });
  const latest = sql`asof left join (
      select player as writer, stamp as written, ${list(borrowed.map(name))} from messages
      where not repeated and player in (select player from sent)) latest on player = writer and stamp >= written`;
  return sql`(
    with sent as (
      select signals.serial, name, value, stamp, userId, player, ${list(origins(timeZone, ofMessage))},
             coalesce("group", (hash(userId) % ${PLAYER_GROUPS})::tinyint) as "group",
             coalesce(userId in (select userId from exclusions where userId is not null), false)
               or exists (from exclusions where stamp >= start * 1000 and stamp < "end" * 1000) as excluded
      from (from signals where ${stampedIn(span)} and ${names ? sql`name in (${list(names.map((each) => sql`${each}`))})` : sql`true`}) signals
      left join directory using (userId) ${used.includes("cohort") ? WITH_COHORT : sql``})
    select ${list([sql`sent.*`, ...columns])} from sent ${borrowed.length > 0 ? latest : sql``})`;
}

/** What follows `from` for those of the values that are in the view, with the dimensions among `by`. */
export function valuesInView(copy: Rolled, names: string[] | null, view: View, by: DimensionName[]): SQL {
  const used = [...by, ...view.conditions.map(({ dimension }) => dimension)];
  const tests = used.every((each) => OF_TIME.includes(each))
    ? []
    : [{ keys: [], sql: sql`userId is not null` }];
  return passing(signalValues(copy, names, view, used), { view, tests }, by);
}

/** What a signal's measure reads, over some of its values. */
export const VALUE_SUMS: SQL = sql`sum(value) as total, count(*) as sent, count_if(value in (0, 1)) as answers`;
