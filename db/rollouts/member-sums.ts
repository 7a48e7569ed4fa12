import { type SQL, sql } from "drizzle-orm";
import { messagesOf, partsOf } from "@/db/copy/ask";
import { momentsOf } from "@/db/copy/columns";
import type { Copy } from "@/db/copy/copy";
import { list, name, struct } from "@/db/copy/sql";
import { percentilesOf, TIMED } from "@/db/latency/percentiles";
import { periodInForce } from "@/db/rollouts/members";
import { ALL_TIME, during, type View, WHOLE_LOG } from "@/lib/query/view";
import { type Calendar, dayAt, HISTORY_DAYS, RETENTION_DAYS } from "@/lib/rollouts/measurement/calendar";
import { periodsOf } from "@/lib/rollouts/measurement/splits";
import type { OutcomeSums, RolloutSums } from "@/lib/rollouts/measurement/sums";
import type { Rollout } from "@/lib/rollouts/rollout";
import { MOMENT_NAMES } from "@/lib/stats/moments";
import { countedUntil } from "@/lib/time/period";
import { DAY_MS } from "@/lib/time/units";

/** Whom to measure, and over which days. `members` is a table from `db/rollouts/members.ts`. */
export type Study = Pick<Rollout, "arms" | "splits" | "endedAt" | "withExcluded"> & {
  members: SQL;
  calendar: Calendar;
};

/** Sums over the rows of each expression, which counts as 0 where it is NULL. */
function sums(expressions: Record<string, string>): SQL {
  return struct(Object.keys(expressions), (key) =>
    sql.raw(`coalesce(sum((${expressions[key]})::double), 0)`),
  );
}

/** `RatioSums` over the rows for which `counts` holds. */
function ratio(y: string, d: string, counts = "true"): SQL {
  const terms = {
    players: "1",
    contributors: `${d} > 0`,
    y,
    d,
    yy: `(${y}) ^ 2`,
    yd: `(${y}) * ${d}`,
    dd: `(${d}) ^ 2`,
  };
  return sums(
    Object.fromEntries(Object.entries(terms).map(([key, term]) => [key, `if(${counts}, ${term}, null)`])),
  );
}

function retention(day: number): SQL {
  return ratio(`weight * (returns >> ${day} & 1)`, "weight", `${day} between firstWholeDay and lastWholeDay`);
}

const [PREDICTED, KNOWN_DAYS] = [
  "(weight * playerDays * earlierRate)",
  "if(earlierRate is null, null, weight * playerDays)",
];

function outcomeSums({ endedAt, calendar }: Study): SQL {
  return sql`
    select arm, chapter,
           ${sums({
             players: "1",
             activePlayers: "messages > 0",
             messages: "messages",
             sessions: "sessions",
             playerDays: "playerDays",
             movedOn: `"left" < '${endedAt ?? Number.POSITIVE_INFINITY}'::double`,
             enrolledBeforeLog: `joined < ${calendar.from}`,
             withHistory: "earlierRate is not null",
           })} as totals,
           {messages_per_session: ${ratio("weight * messages", "weight * sessions")},
            messages_per_day: ${ratio("weight * messages", "weight * playerDays")},
            retention_d1: ${retention(1)}, retention_d7: ${retention(7)}} as ratios,
           ${sums({
             p: PREDICTED,
             d: KNOWN_DAYS,
             pp: `${PREDICTED} ^ 2`,
             pd: `${PREDICTED} * ${KNOWN_DAYS}`,
             dd: `${KNOWN_DAYS} ^ 2`,
             py: `${PREDICTED} * weight * messages`,
             dy: `${KNOWN_DAYS} * weight * messages`,
           })} as earlierPace
    from sample group by all`;
}

/** Every message up to the end of the study. */
function viewOf({ calendar, endedAt, withExcluded }: Study): View {
  return during(
    { ...WHOLE_LOG, withExcluded },
    {
      ...ALL_TIME,
      end: Math.min(countedUntil(calendar.until), endedAt ?? ALL_TIME.end),
    },
  );
}

/**
 * The tables `members`, with how much of each one's time the log speaks for; `played`, their rows by day;
 * and `sample`, what each of them did.
 */
function studyTables(copy: Copy, study: Study): SQL {
  const { days, from, until } = study.calendar;
  const [first, last] = [days[0], days.at(-1)] as [Calendar["days"][number], Calendar["days"][number]];
  const dayOf = (at: SQL, date: SQL): SQL =>
    sql`case when ${at} < ${first.start} then 0 when ${at} >= ${last.end} then ${days.length} else ${date} - ${first.bucket}::date end`;
  const periods = periodsOf(study);
  const weights = periods.map(
    ({ shares }) =>
      sql`[${list(shares.map((share, arm) => sql`${(periods[0]?.shares[arm] ?? 0) / share || 1}::double`))}]`,
  );
  const starts = sql`[${list(days.map(({ start }) => sql`${start}`))}]`;
  // A row of the history's entries never straddles an assignment, so its first message places it.
  const parts = partsOf(copy, {
    view: viewOf(study),
    by: ["player", "day", "entry", "chapter"],
    aggregates: [
      "messages",
      "sessions",
      "firstStamp",
      "lastStamp",
      "firstOpening",
      ...momentsOf(["composite"]),
    ],
  });
  return sql`
    members as materialized (
      select player, "group", arm, joined, "left", ${dayOf(sql`joined`, sql`joinedOn`)} as day,
             ${periodInForce(study, sql`joined`)} as period, [${list(weights)}][period + 1][arm + 1] as weight,
             if("left" < ${until}, ${dayOf(sql`"left"`, sql`leftOn`)}, null) as leftDay,
             greatest(0, least("left", ${until}) - greatest(joined, ${from})) / ${DAY_MS} as playerDays,
             (joined - greatest(${from}, ${starts}[greatest(0, day - ${HISTORY_DAYS}) + 1])) / ${DAY_MS} as historyDays,
             ${dayAt(study.calendar, from)} - day as firstWholeDay,
             coalesce(leftDay, ${dayAt(study.calendar, until)}) - 1 - day as lastWholeDay
      from ${study.members}
    ), played as not materialized (
      select parts.* exclude (day), parts.day - ${first.bucket}::date as day, members.* exclude (player, day),
             parts.day - ${first.bucket}::date - members.day as daysIn, firstStamp / 1000 < joined as isEarlier,
             firstStamp / 1000 >= ${Math.max(from, first.start)} as isCovered,
             isCovered and not isEarlier and firstStamp / 1000 < "left" as counts
      from (${parts}) parts join members using (player)
    ), sample as materialized (
      select members.*, coalesce(messages, 0) as messages, coalesce(sessions, 0) as sessions, coalesce(returns, 0) as returns,
             coalesce(chapter, 0) as chapter, if(historyDays >= 1, coalesce(earlierMessages, 0) / historyDays, null) as earlierRate
      from members left join (
        select player, sum(if(counts, messages, 0))::bigint as messages,
               -- A session that was under way at the assignment counts from then.
               sum(if(counts, sessions, 0))::bigint
                 + (min(if(counts, firstStamp, null)) is distinct from min(if(counts, firstOpening, null)))::int as sessions,
               bit_or(if(counts and daysIn between 0 and ${RETENTION_DAYS}, 1 << least(greatest(daysIn, 0), ${RETENTION_DAYS}), 0)) as returns,
               sum(if(isEarlier and isCovered and daysIn >= ${-HISTORY_DAYS}, messages, 0))::bigint as earlierMessages,
               -- Of the last message before the assignment, or failing that of the first after it.
               coalesce(max(if(isEarlier and chapter > 0, lastStamp * 8 + chapter, null)),
                        min(if(counts and chapter > 0, firstStamp * 8 + chapter, null))) & 7 as chapter
        from played group by player) using (player))`;
}

const listOf = (select: SQL): SQL => sql`array(select found from (${select}) found)`;

export async function readOutcomeSums(copy: Copy, study: Study): Promise<OutcomeSums[]> {
  return copy.rows(sql`with ${studyTables(copy, study)} ${outcomeSums(study)}`);
}

export async function readRolloutSums(copy: Copy, study: Study): Promise<RolloutSums> {
  const { from, until, days } = study.calendar;
  const logged = during(viewOf(study), { ...ALL_TIME, start: Math.max(from, days[0]?.start ?? from) });
  const parts: Record<keyof RolloutSums, SQL> = {
    outcomes: outcomeSums(study),
    intakes: sql`
      select arm, day, period, leftDay as leftOn, firstWholeDay, lastWholeDay, count(*) as players, sum(weight) as weight
      from members group by all`,
    turnout: sql`
      select arm, day, daysIn, count(*) as players, sum(weight) as weight
      from (select distinct player, arm, day, daysIn, if(daysIn between firstWholeDay and lastWholeDay, weight, 0) as weight
            from played where counts) group by all`,
    // The state of a player who moved on over a day ago tells of the later phase.
    states: sql`
      select arm, mood, pattern, count(*) as players,
             ${sums({ players: "skip is not null", x: "skip", x2: "skip ^ 2", x3: "skip ^ 3", x4: "skip ^ 4" })} as skip,
             ${ratio("tier_2 + tier_3", "(tier_1 + tier_2 + tier_3)", "messages > 0")} as crises
      from sample join (select player, mood, pattern, skip, tier_1, tier_2, tier_3 from players where hasState) using (player)
      where "left" > ${until - DAY_MS} group by all`,
    scores: sql`
      select arm, count(*) as players, ${struct(MOMENT_NAMES, (moment) => sql`sum(${name(`composite_${moment}`)})`)} as moments
      from (select player, arm, "group", ${list(momentsOf(["composite"]).map((column) => sql`sum(${name(column)}) as ${name(column)}`))}
            from played where counts and composite_pairs > 0 group by all) group by arm, "group"`,
    latencies: percentilesOf(sql`(
      select arm as key, latency, count(*) as messages
      from (select player, stamp, latency from ${messagesOf({ view: logged, tests: [TIMED] })}) join members using (player)
      where stamp / 1000 >= joined and stamp / 1000 < "left" group by all)`),
  };
  const columns = Object.entries(parts).map(([part, select]) => sql`${listOf(select)} as ${name(part)}`);
  const [found] = await copy.rows<RolloutSums>(sql`with ${studyTables(copy, study)} select ${list(columns)}`);
  return found as RolloutSums;
}
