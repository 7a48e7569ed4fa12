import { type SQL, sql } from "drizzle-orm";
import { partsOf } from "@/db/copy/ask";
import type { Copy } from "@/db/copy/copy";
import { list, name, stampOf } from "@/db/copy/sql";
import { keptRows } from "@/db/rollouts/kept-activity";
import { periodInForce } from "@/db/rollouts/members";
import { CODE_BITS } from "@/lib/journeys/state-history";
import { MEASURES } from "@/lib/population/measures";
import { ALL_TIME, during, type View, WHOLE_LOG } from "@/lib/query/view";
import { type Calendar, dayAt, type Look, wholeLook } from "@/lib/rollouts/measurement/calendar";
import { periodsOf } from "@/lib/rollouts/measurement/splits";
import { HISTORY_DAYS, type OutcomeDefinition, SKIP_SIGNALS, traitsOf } from "@/lib/rollouts/outcomes";
import type { AttemptId, Rollout } from "@/lib/rollouts/rollout";
import { type Bucket, countedUntil, type Span } from "@/lib/time/period";
import { DAY_MS } from "@/lib/time/units";

/** Whom to measure, on what, and over which days. `members` is a table from `db/rollouts/members.ts`. */
export type Study = Pick<Rollout, "arms" | "splits" | "endedAt" | "withExcluded"> & {
  members: SQL;
  calendar: Calendar;
  outcomes: OutcomeDefinition[];
  /** The attempt whose kept activity stands in for pruned days. */
  kept?: AttemptId;
  /** The excluded stretches of time, which don't overlap. The log does not speak for them. */
  gaps?: Span[];
  /** By default one, of everything. */
  looks?: Look[];
  /** Only the members who began in one of these. None means all. */
  chapters?: number[];
};

/** Counts above this percentile of the players who have any are scaled down to it. */
const CAP_QUANTILE = 0.99;

/** Every message up to the end of the study. */
export function viewOf({ calendar, endedAt, withExcluded }: Study): View {
  return during(
    { ...WHOLE_LOG, withExcluded },
    {
      ...ALL_TIME,
      end: Math.min(countedUntil(calendar.until), endedAt ?? ALL_TIME.end),
    },
  );
}

/** Each member at each look, with how much of their time the log speaks for. */
function memberRows(study: Study): SQL {
  const { calendar, looks = [wholeLook(calendar)], gaps = [] } = study;
  const { days, from } = calendar;
  const [first, last] = [days[0], days.at(-1)] as [Bucket, Bucket];
  const dayOf = (at: SQL, date: SQL): SQL =>
    sql`case when ${at} < ${first.start} then 0 when ${at} >= ${last.end} then ${days.length} else ${date} - ${first.bucket}::date end`;
  const periods = periodsOf(study);
  const weights = periods.map(
    ({ shares }) =>
      sql`[${list(shares.map((share, arm) => sql`${(periods[0]?.shares[arm] ?? 0) / share || 1}::double`))}]`,
  );
  const lookRows = looks.map(({ until, daysIn: [firstIn, lastIn] }, look) => {
    const cutoff = until < calendar.until ? until : ALL_TIME.end;
    return sql`(${look}, ${until}::double, ${cutoff}::double, ${dayAt(calendar, until)}, ${firstIn}, ${lastIn})`;
  });
  const lost = gaps.map(
    ({ start, end }) => sql` - greatest(0, least(timeUntil, ${end}) - greatest(timeFrom, ${start}))`,
  );
  const gapDays = days.flatMap(({ start, end }, index) =>
    gaps.some((gap) => gap.start < end && start < gap.end) ? sql`${index} - day` : [],
  );
  return sql`
    select look, player, userId, "group", arm, joined, joinedOn, "left", least("left", cutoff) as countsUntil, firstIn, lastIn,
           ${dayOf(sql`joined`, sql`joinedOn`)} as day,
           ${periodInForce(study, sql`joined`)} as period, [${list(weights)}][period + 1][arm + 1] as weight,
           if("left" < until, ${dayOf(sql`"left"`, sql`leftOn`)}, null) as leftDay,
           [${list(days.map(({ start }) => sql`${start}::double`))}][day + 1] as dayStart,
           greatest(joined, ${from}, dayStart + firstIn::double * ${DAY_MS}) as timeFrom,
           least("left", until, dayStart + (lastIn + 1.0) * ${DAY_MS}) as timeUntil,
           greatest(0, timeUntil - timeFrom ${sql.join(lost)}) / ${DAY_MS} as playerDays, [${list(gapDays)}]::bigint[] as gapDays,
           ${dayAt(calendar, from)} - day as firstWholeDay, coalesce(leftDay, untilDay) - 1 - day as lastWholeDay
    from ${study.members}, (values ${list(lookRows)}) looks (look, until, cutoff, untilDay, firstIn, lastIn)
    where joined < cutoff and (firstIn = 0 or playerDays > 0)`;
}

/** Rows of play within one day and chapter. None straddles an assignment, so its first message places it. */
function activity(copy: Copy, study: Study): SQL {
  const { keptUntil } = study.calendar;
  const logged = partsOf(copy, {
    view: during(viewOf(study), { ...ALL_TIME, start: keptUntil ?? ALL_TIME.start }),
    by: ["player", "day", "entry", "chapter", "experience"],
    aggregates: ["messages", "sessions", "firstStamp", "lastStamp", "firstOpening"],
  });
  if (keptUntil === null || !study.kept) return logged;
  return sql`from (${logged}) union all by name
    select player, day, chapter, experience, messages, sessions, firstStamp, lastStamp, firstOpening
    from ${keptRows(study.kept)} join (select distinct userId, player from members) using (userId)
    where messages > 0 and firstStamp < ${stampOf(keptUntil)}`;
}

/** Each member's mean of the outcomes' signals, and their real skip rate with the variance that chance alone gives it. */
function signalMeans(study: Study): SQL {
  const sent = study.outcomes.flatMap(({ signal }) => signal ?? []);
  const means = study.outcomes.flatMap(({ signal }, index) =>
    signal === undefined
      ? []
      : sql`, avg(value) filter (name = ${signal} and isLater) as ${name(`tally${index}`)},
              avg(value) filter (name = ${signal} and not isLater) as ${name(`earlier${index}`)}`,
  );
  const named = (names: string[]): SQL => sql`name in (${list(names.map((each) => sql`${each}`))})`;
  return sql`
    select look, player, var_samp(skip) / count(skip) as chanceVariance,
           -- A single yes or no says nothing of a rate.
           if(count(skip) > 1 or max(skip) not in (0, 1), avg(skip), null) as realSkips ${sql.join(means)}
    from (select look, player, name, value, stamp / 1000 >= joined as isLater, if(isLater and ${named(SKIP_SIGNALS)}, value, null) as skip
          from signals join members using (userId)
          where ${named([...SKIP_SIGNALS, ...sent])} and stamp < ${stampOf(viewOf(study).span.end)}
            and stamp / 1000 < countsUntil and stamp / 1000 >= joined - ${HISTORY_DAYS * DAY_MS})
    group by look, player`;
}

/** What only the groups need: each member's last recorded state before their assignment, and their segments. */
function knownAtAssignment(segments: string[]): SQL {
  return sql`
    select player, segments, list_filter(changes, lambda packed: packed >> ${CODE_BITS} < floor(joined))[-1] as earlierState
    from members left join histories using (userId) left join (
      select member as player, list(name order by name) as segments from segment_members
      where ${segments.length > 0 ? sql`name in ${segments}` : sql`false`} group by member) using (player)`;
}

const capOf = (count: string): SQL =>
  sql.raw(
    `select look, quantile_disc(${count}, ${CAP_QUANTILE}) as ${count}Cap from tallies where ${count} > 0 group by look`,
  );

/**
 * The tables `members`; `played`, their rows by day; and `sample`, what each of them did before and after their
 * assignment. `scale` is what caps a member's counts. The earlier counts are capped already.
 * With `segments`, there is one look, and `sample` can be split into groups.
 */
export function studyTables(copy: Copy, study: Study, segments?: string[]): SQL {
  const { days, from, until } = study.calendar;
  const first = days[0] as Bucket;
  const ownTallies = study.outcomes.flatMap((outcome, index) => {
    const { tally, earlier } = traitsOf(outcome).terms;
    return [tally && `, ${tally} as tally${index}`, earlier && `, ${earlier} as earlier${index}`];
  });
  const stateMeasures = MEASURES.filter((name) => study.outcomes.some(({ measure }) => measure === name));
  return sql`
    members as materialized (${memberRows(study)}),
    played as not materialized (
      select parts.* exclude (day), parts.day - ${first.bucket}::date as day, members.* exclude (player, day),
             parts.day - ${first.bucket}::date - members.day as daysIn, firstStamp / 1000 < joined as isEarlier,
             firstStamp / 1000 >= ${Math.max(from, first.start)} as isCovered,
             isEarlier and isCovered and daysIn >= ${-HISTORY_DAYS} as isRecent,
             isCovered and not isEarlier and firstStamp / 1000 < countsUntil and daysIn between firstIn and lastIn as counts
      from (${activity(copy, study)}) parts join members using (player)
    ), tallies as materialized (
      select look, player, sum(if(counts, messages, 0))::double as sent,
             -- A session that was under way at the assignment counts from then.
             sum(if(counts, sessions, 0))::double
               + (min(if(counts, firstStamp, null)) is distinct from min(if(counts, firstOpening, null)))::int as opened,
             sum(if(isRecent, messages, 0))::double as sentEarlier, sum(if(isRecent, sessions, 0))::double as openedEarlier,
             bit_count(bit_or(if(isRecent, 1 << least(greatest(-daysIn, 0), ${HISTORY_DAYS}), 0))) as earlierDays,
             min(if(isEarlier, firstStamp, null)) / 1000 as firstEarlier, max(if(isEarlier, lastStamp, null)) / 1000 as lastEarlier,
             max(if(isEarlier and chapter > 0, lastStamp * 8 + chapter, null)) & 7 as earlierChapter,
             min(if(counts and chapter > 0, chapter, null)) as firstChapter,
             arg_max(experience, if(isEarlier, lastStamp, null)) as earlierExperience ${sql.raw(ownTallies.join(""))}
      from played group by look, player
    ), signalled as materialized (${signalMeans(study)}
    ), sample as materialized (
      from (
        select members.*, tallies.* exclude (look, player), signalled.* exclude (look, player), coalesce(sent, 0) as messages, coalesce(opened, 0) as sessions,
               if(sent > sentCap, sentCap / sent, 1) as scale, sentCap as cap,
               if(sentEarlier > sentEarlierCap, sentEarlierCap / sentEarlier, 1) as earlierScale,
               earlierScale * sentEarlier as earlierMessages, earlierScale * openedEarlier as earlierSessions,
               lastEarlier is not null as hasHistory, coalesce(earlierChapter, firstChapter, 0) as startChapter,
               (joined - lastEarlier) / ${DAY_MS} as idleDays, (joined - firstEarlier) / ${DAY_MS} as tenureDays,
               -- A state tells of the rollout once its player has played in it, and until a day after they moved on.
               sent > 0 and "left" > ${until - DAY_MS} as stateCounts,
               ${sql.raw(stateMeasures.map((name) => `if(stateCounts, states.${name}, null) as state_${name}, `).join(""))}
               hasRealSkips, if(hasRealSkips, realSkips, if(stateCounts, states.skip, null)) as skipRate, coalesce(chanceVariance, 0) as skipNoise
        from members left join tallies using (look, player) left join (${capOf("sent")}) using (look)
        left join (${capOf("sentEarlier")}) using (look) left join signalled using (look, player) left join states using (player)
        cross join (select count(realSkips) > 0 as hasRealSkips from signalled))
      ${segments ? sql`join (${knownAtAssignment(segments)}) using (player)` : sql``}
      where ${study.chapters?.length ? sql`startChapter in ${study.chapters}` : sql`true`})`;
}
