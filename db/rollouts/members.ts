import { type SQL, sql } from "drizzle-orm";
import { answerOf } from "@/db/copy/ask";
import type { Copy } from "@/db/copy/copy";
import { localDay } from "@/db/copy/sql";
import { ALL_TIME } from "@/lib/query/view";
import { periodsOf } from "@/lib/rollouts/measurement/splits";
import type { Enrolled } from "@/lib/rollouts/measurement/sums";
import { cohortsOf, type Eligibility, type Rollout } from "@/lib/rollouts/rollout";
import { DAY_MS } from "@/lib/time/units";

// Members are a table of `player`, `userId`, `arm`, and the times (epoch milliseconds) and dates at which they `joined` and
// `left`. One who has neither played nor a state has a negative `player`.

const [BY_HAND, TWO_ARMS, OTHER_COHORT] = [-1, -2, -3];

/** The arm that an entry of the history puts a player in, or NULL if it places nobody in this attempt. */
function armGiven(rollout: Rollout): SQL {
  if (rollout.status === "draft") return sql`null::integer`;
  const arms = cohortsOf(rollout).map((cohort, arm) => sql`when cohort = ${cohort} then ${arm}`);
  return sql`case
    when phase <> ${rollout.phase} or cohort is null or source in ('rollback', 'conclusion')
      or serial > ${rollout.lastEntry ?? Number.POSITIVE_INFINITY} then null
    when source = 'manual' then ${BY_HAND} ${sql.join(arms, sql` `)} else ${OTHER_COHORT} end`;
}

/** Everyone whom the attempt placed. `arm` is negative for those who do not count. */
function placed(rollout: Rollout): SQL {
  return sql`(
    select userId, case when bool_or(given = ${BY_HAND}) then ${BY_HAND}
                        when min(given) < max(given) then ${TWO_ARMS} else min(given) end as arm,
           min(since) / 1000 as joined, arg_min(day, since) as joinedOn, max(serial) as lastPlaced,
           arg_min(given, serial) as firstArm, arg_min(since, serial) / 1000 as firstAt
    from (select *, ${armGiven(rollout)} as given from assignments where serial > ${rollout.afterEntry})
    where given is not null group by userId)`;
}

/** A member counts from their first assignment until they leave the phase. */
export function membersOf(rollout: Rollout): SQL {
  return sql`(
    with placed as (from ${placed(rollout)} ${rollout.withExcluded ? sql`` : sql`anti join exclusions using (userId)`} where arm >= 0)
    select coalesce(player, -lastPlaced)::integer as player, userId, "group", arm, joined, joinedOn, coalesce("left", 'infinity') as "left", leftOn
    from placed left join directory using (userId) left join (
      select userId, min(since) / 1000 as "left", arg_min(day, since) as leftOn
      from assignments join placed using (userId) where serial > lastPlaced group by userId) using (userId))`;
}

/** `periodAt` in SQL. */
export function periodInForce(rollout: Pick<Rollout, "arms" | "splits">, at: SQL): SQL {
  const latestFirst = periodsOf(rollout)
    .map(({ from }, period) => sql`when ${at} >= ${from} then ${period}`)
    .reverse();
  return sql`(case ${sql.join(latestFirst, sql` `)} else 0 end)`;
}

export async function readEnrolled(copy: Copy, rollout: Rollout): Promise<Enrolled> {
  const [enrolled] = await copy.rows<Enrolled>(sql`
    with placed as materialized ${placed(rollout)}
    select floor(coalesce(min(joined) filter (arm >= 0), 'infinity')) as firstStart,
           {byHand: count(*) filter (arm = ${BY_HAND}), twoArms: count(*) filter (arm = ${TWO_ARMS}),
            otherCohort: count(*) filter (arm = ${OTHER_COHORT})} as leftOut,
           array(select first from (select firstArm as arm, ${periodInForce(rollout, sql`firstAt`)} as period, count(*) as players
                                    from placed where firstArm >= 0 group by all) first) as firstAssigned,
           (select {first: min(firstStamp) / 1000, last: max(lastStamp) / 1000} from kept_activity
            where phase = ${rollout.phase} and attempt = ${rollout.attempt} having count(*) > 0) as kept
    from placed`);
  return enrolled as Enrolled;
}

const ARRIVAL_DAYS = 14;

/** The members by `days` after the first joined: those who are in, and for the days to come, its share of new players. */
export async function expectedMembers(
  copy: Copy,
  rollout: Rollout,
  days: number,
  now: number,
): Promise<number> {
  const share = rollout.percentage > 0 ? rollout.percentage / 100 : 1;
  const [found] = await copy.rows<{ players: number }>(sql`
    with members as materialized (select joined from ${placed(rollout)} where arm >= 0),
         planned as (select coalesce(min(joined), ${now}) + ${days * DAY_MS} as until from members)
    select (select count(*) from members where joined < until)
           + greatest(0, until - ${now}) / ${DAY_MS} * ${share / ARRIVAL_DAYS}
             * (select count(*) from players where joinedOn > ${localDay(sql`${now - ARRIVAL_DAYS * DAY_MS}`, copy.timeZone)}) as players
    from planned`);
  return found?.players ?? 0;
}

/** As if a rollout had begun at `since`: those who were eligible join then, and the others with their first message. */
export function pretendMembers(
  copy: Copy,
  { activeWithinDays, newPlayersOnly, segment }: Eligibility,
  since: number,
): SQL {
  const start = activeWithinDays === null ? ALL_TIME.start : since - activeWithinDays * DAY_MS;
  const active = answerOf(copy, {
    view: {
      span: { ...ALL_TIME, start },
      conditions: segment === undefined ? [] : [{ dimension: "segment", values: [segment], negated: false }],
    },
    by: ["player"],
    aggregates: ["firstStamp"],
  });
  return sql`(
    select player, userId, "group", 0 as arm, greatest(${since}, active.firstStamp / 1000) as joined,
           ${localDay(sql`joined`, copy.timeZone)} as joinedOn, 'infinity'::double as "left", null::date as leftOn
    from ${active} active join (select player, userId, "group", firstStamp from players) whole using (player)
    where ${newPlayersOnly ? sql`whole.firstStamp / 1000 >= ${since}` : sql`true`})`;
}

export async function countMembers(copy: Copy, members: SQL): Promise<number> {
  return (
    (await copy.rows<{ players: number }>(sql`select count(*) as players from ${members}`))[0]?.players ?? 0
  );
}

/** A random choice, which is the same each time. */
export function someMembers(members: SQL, most: number): SQL {
  return sql`(from ${members} order by md5(userId::varchar) limit ${most})`;
}
