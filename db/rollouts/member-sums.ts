import { range } from "d3-array";
import { type SQL, sql } from "drizzle-orm";
import { messagesOf, partsOf } from "@/db/copy/ask";
import { momentsOf } from "@/db/copy/columns";
import type { Copy } from "@/db/copy/copy";
import { list, name, struct } from "@/db/copy/sql";
import { percentilesOf, TIMED } from "@/db/latency/percentiles";
import { type Study, studyTables, viewOf } from "@/db/rollouts/sample";
import { ALL_TIME, during } from "@/lib/query/view";
import { GROUPING_NAMES, GROUPINGS } from "@/lib/rollouts/measurement/groups";
import type { OutcomeSums, RolloutSums, ScoringSums } from "@/lib/rollouts/measurement/sums";
import { type OutcomeDefinition, traitsOf } from "@/lib/rollouts/outcomes";
import { MOMENT_NAMES } from "@/lib/stats/moments";
import { PRODUCTS, TERMS } from "@/lib/stats/regression";
import { DAY_MS } from "@/lib/time/units";

const CAPPED_NAMED = 20;

/** After this long without a message, a player's earlier counts predict half as much. */
const FADING_DAYS = 3;

/** Sums over the rows of each expression, which counts as 0 where it is NULL. */
function sums(expressions: Record<string, string>): SQL {
  return struct(Object.keys(expressions), (key) =>
    sql.raw(`coalesce(sum((${expressions[key]})::double), 0)`),
  );
}

/** A row for each member whom the outcome counts, with the regression's terms `t0`, `t1`, … and the uncapped ones. */
function termsOf(outcome: OutcomeDefinition, index: number, keys: string): string {
  const { terms, course } = traitsOf(outcome);
  const { y, d = "1", counts = "true", earlierY, earlierD = "earlierSessions", capped = [] } = terms;
  const weighted = (term: string): string => `weight * coalesce((${term})::double, 0)`;
  // What a member's past predicts of a count fades with their absence, and grows with their time in the rollout.
  const [fading, growing] =
    course === "daily" ? [` / (1 + idleDays / ${FADING_DAYS})`, " * playerDays"] : ["", ""];
  const covariates = [
    "hasHistory",
    earlierY + fading,
    earlierD + fading,
    "earlierDays",
    "ln(1 + idleDays)",
    "ln(1 + tenureDays)",
  ];
  const columns = [
    "weight",
    ...(["y", "d"] as const).map((term) => `raw_${term}${capped.includes(term) ? " * scale" : ""}`),
    ...covariates.map((covariate) => weighted(covariate) + growing),
  ];
  return `select ${index} as outcome, arm, ${keys}, ${columns.map((column, term) => `${column} as t${term}`)}, raw_y, raw_d
    from (select *, ${weighted(y)} as raw_y, ${weighted(d)} as raw_d from sample where ${counts}
          window peers as (partition by look, arm))`.replace(/\$(tally|earlier)/g, `$1${index}`);
}

const REGRESSION_SUMS = [
  ...["1", "(t2 > 0)::int", "(t3 > 0)::int"],
  ...range(TERMS).map((term) => `t${term}`),
  ...PRODUCTS.map(([a, b]) => `t${a} * t${b}`),
];
const RAW_SUMS = { y: "raw_y", d: "raw_d", yy: "raw_y * raw_y", yd: "raw_y * raw_d", dd: "raw_d * raw_d" };

/** By outcome, arm and each of `keys`, which are SQL over `sample`. The sums are `s0`, `s1`, … */
function cells({ outcomes }: Study, keys: Record<string, string>): SQL {
  const named = Object.entries(keys).map(([key, expression]) => `${expression} as "${key}"`);
  const all = [...REGRESSION_SUMS, ...Object.values(RAW_SUMS)].map(
    (term, index) => `sum(${term})::double as s${index}`,
  );
  return sql.raw(`select outcome, arm, ${Object.keys(keys).map((key) => `"${key}"`)}, ${all}
    from (${outcomes.map((outcome, index) => termsOf(outcome, index, named.join())).join(" union all ")}) group by all`);
}

const PACKED = sql`[${sql.raw(REGRESSION_SUMS.map((_, index) => `s${index}`).join())}] as sums,
  ${struct(Object.keys(RAW_SUMS), (key) => name(`s${REGRESSION_SUMS.length + Object.keys(RAW_SUMS).indexOf(key)}`))} as raw`;

/** For each look, and for each of so many random `parts` of the members. */
export function readOutcomeSums(
  copy: Copy,
  study: Study,
  parts = 1,
): Promise<(OutcomeSums & { look: number; part: number })[]> {
  return copy.rows(sql`with ${studyTables(copy, study)}
    select outcome, arm, look, part, ${PACKED} from (${cells(study, { look: "look", part: `hash(userId) % ${parts}` })})`);
}

/** For everyone, where `by` is NULL, and for each group of each grouping. */
function sumsByGroup(study: Study): SQL {
  const keys = Object.fromEntries(GROUPING_NAMES.map((by) => [`by_${by}`, GROUPINGS[by].sql]));
  const groups = GROUPING_NAMES.map((by) =>
    GROUPINGS[by].overlaps
      ? `[{"by": '${by}', value: segment} for segment in by_${by}]`
      : `[{"by": '${by}', value: by_${by}}]`,
  );
  return sql`
    select outcome, arm, "by", value, ${PACKED} from (
      select outcome, arm, "by", value, sum(columns('^s[0-9]+$'))
      from (select *, unnest(list_concat([{"by": null::varchar, value: null::varchar}], ${sql.raw(groups.join())}), recursive := true) from (${cells(study, keys)}))
      group by outcome, arm, "by", value)`;
}

async function readLists<Lists>(copy: Copy, tables: SQL, parts: Record<keyof Lists, SQL>): Promise<Lists> {
  const columns = Object.entries<SQL>(parts).map(
    ([part, select]) => sql`array(select found from (${select}) found) as ${name(part)}`,
  );
  return (await copy.rows<Lists>(sql`with ${tables} select ${list(columns)}`))[0] as Lists;
}

/** `segments` are those to split by. */
export function readRolloutSums(copy: Copy, study: Study, segments: string[]): Promise<RolloutSums> {
  const { from, until } = study.calendar;
  return readLists<RolloutSums>(copy, studyTables(copy, study, segments), {
    outcomes: sumsByGroup(study),
    totals: sql`
      select arm, max(cap) as cap, ${sums({
        players: "1",
        activePlayers: "messages > 0",
        messages: "messages",
        sessions: "sessions",
        playerDays: "playerDays",
        movedOn: `"left" < '${study.endedAt ?? Number.POSITIVE_INFINITY}'::double`,
        enrolledBeforeLog: `joined < ${from}`,
        withHistory: "hasHistory",
        capped: "scale < 1",
        realSkips: "hasRealSkips",
      })} as totals from sample group by all`,
    capped: sql`
      select userId::varchar as userId, arm, messages from sample where scale < 1
      order by messages desc, userId limit ${CAPPED_NAMED}`,
    intakes: sql`
      select arm, day, period, leftDay as leftOn, firstWholeDay, lastWholeDay, count(*) as players, sum(weight) as weight
      from members group by all`,
    turnout: sql`
      select arm, day, daysIn, count(*) as players, sum(weight) as weight
      from (select distinct player, arm, day, daysIn, if(daysIn between firstWholeDay and lastWholeDay, weight, 0) as weight
            from played where counts) group by all`,
    // A player's share of high surprises stands for all of their messages.
    states: sql`
      select arm, mood, pattern, count(*) as players,
             ${sums({ players: "d > 0", contributors: "d > 0", y: "y", d: "d", yy: "y * y", yd: "y * d", dd: "d * d" })} as crises
      from (select arm, mood, pattern, nullif(tier_1 + tier_2 + tier_3, 0) as surprises,
                   if(surprises > 0, weight * scale * messages, 0) as d, d * (tier_2 + tier_3) / surprises as y
            from sample join (select player, mood, pattern, tier_1, tier_2, tier_3 from states) using (player)
            where "left" > ${until - DAY_MS}) group by all`,
  });
}

export function readScoringSums(copy: Copy, study: Study): Promise<ScoringSums> {
  const { from, days } = study.calendar;
  const view = during(viewOf(study), { ...ALL_TIME, start: Math.max(from, days[0]?.start ?? from) });
  const moments = momentsOf(["composite"]);
  const parts = partsOf(copy, { view, by: ["player", "entry"], aggregates: ["firstStamp", ...moments] });
  return readLists<ScoringSums>(copy, sql`members as materialized ${study.members}`, {
    scores: sql`
      select arm, count(distinct player) as players, ${struct(MOMENT_NAMES, (moment) => sql`sum(${name(`composite_${moment}`)})`)} as moments
      from (${parts}) join members using (player)
      where firstStamp / 1000 >= joined and firstStamp / 1000 < "left" and composite_pairs > 0 group by arm, "group"`,
    latencies: percentilesOf(sql`(
      select arm as key, latency, count(*) as messages
      from (select player, stamp, latency from ${messagesOf({ view, tests: [TIMED] })}) join members using (player)
      where stamp / 1000 >= joined and stamp / 1000 < "left" group by all)`),
  });
}
