import { type SQL, sql } from "drizzle-orm";
import { epochMs, instant, onlyRow, type Tx } from "@/db/database";
import { COMPOSITE_WEIGHTS, METRICS, STATE_METRICS } from "@/lib/game";
import { EXAMPLES_SHOWN } from "@/lib/health/report";
import { DIVERGENCE_CONVENTIONS, type Scan } from "@/lib/health/scan";
import { MAX_SCORE } from "@/lib/summaries/reading";

/** Twice what rounding each score to hundredths can explain. */
const ROUNDING = 0.02;
const NEWEST_ROWS = 10_000;

/** Postgres sorts NaN above every number, so it is not between these. */
const isScore = (column: string): string => `${column} between 0 and ${MAX_SCORE}`;

function examplesFrom(most: number, rows: SQL): SQL {
  return sql`(select coalesce(json_agg(example), '[]') from (${rows} limit ${most}) example) as examples`;
}

/** A clock that runs ahead does not make the log fresh. */
export async function newestMessageAt(tx: Tx, now: number): Promise<number | null> {
  const { at } = await onlyRow<{ at: number | null }>(
    tx,
    sql`select ${epochMs(sql`max("timestamp")`)} as at from bayesian_shadow_log
        where "timestamp" > '-infinity' and "timestamp" < ${instant(now)} + interval '1 hour'`,
  );
  return at;
}

export function repeatedMessages(tx: Tx, most = EXAMPLES_SHOWN): Promise<Scan["repeats"]> {
  return onlyRow(
    tx,
    sql`with repeated as materialized (
          select max(id) as id, count(*) as copies from bayesian_shadow_log
          where message_id is not null group by message_id having count(*) > 1)
        select count(*)::int as messages, coalesce(sum(copies - 1), 0)::int as surplus,
               ${examplesFrom(most, sql`select id::text, user_id as "userId" from repeated join bayesian_shadow_log using (id) order by repeated.id desc`)}
        from repeated`,
  );
}

function compositeIsOff(scorer: "det" | "bay"): SQL {
  const sum = STATE_METRICS.map((metric) => `${COMPOSITE_WEIGHTS[metric]} * ${scorer}_${metric}`).join(" + ");
  const usable = METRICS.map((metric) => isScore(`${scorer}_${metric}`)).join(" and ");
  return sql.raw(`(abs(${sum} - ${scorer}_composite) > ${ROUNDING} and ${usable})`);
}

export function compositeMismatches(tx: Tx, most = EXAMPLES_SHOWN): Promise<Scan["composites"]> {
  return onlyRow(
    tx,
    sql`with mismatched as materialized (
          select id, user_id, ${compositeIsOff("det")} as det, ${compositeIsOff("bay")} as bay
          from bayesian_shadow_log where ${compositeIsOff("det")} or ${compositeIsOff("bay")})
        select count(*)::int as rows, count(*) filter (where det)::int as deterministic,
               count(*) filter (where bay)::int as bayesian,
               ${examplesFrom(most, sql`select id::text, user_id as "userId" from mismatched order by mismatched.id desc`)}
        from mismatched`,
  );
}

/** Pairs closer than half a point fit too many conventions to tell. */
export function divergenceMatches(tx: Tx): Promise<Scan["divergences"]> {
  const signed = { absolute: "abs(bay - det)", same: "(bay - det)", opposite: "(det - bay)" };
  const matches = DIVERGENCE_CONVENTIONS.map(({ sign, divisor }) => {
    const tolerance = ROUNDING + divisor * 0.0005;
    return `count(*) filter (where abs(stored * ${divisor} - ${signed[sign]}) <= ${tolerance})::int`;
  });
  const triples = METRICS.map((metric) => `(det_${metric}, bay_${metric}, ${metric}_divergence)`);
  return onlyRow(
    tx,
    sql.raw(`select count(*)::int as "values", array[${matches.join(", ")}] as matches
             from (select * from bayesian_shadow_log order by "timestamp" desc limit ${NEWEST_ROWS}) newest,
                  lateral (values ${triples.join(", ")}) pair (det, bay, stored)
             where ${isScore("det")} and ${isScore("bay")} and stored <> 'NaN' and abs(bay - det) >= 0.5`),
  );
}

/**
 * A player's messages are numbered from their first logged one up to their state's count, so pruning loses none.
 * A player who has never been logged counts from 1, if they joined within the log's time.
 */
export function logCoverage(tx: Tx, most = EXAMPLES_SHOWN): Promise<Scan["coverage"]> {
  const inState = sql`state_json #> '{meta,total_messages}'`;
  return onlyRow(
    tx,
    sql`with logged as (
          select user_id, count(*) as rows, min(total_messages) as first, max(total_messages) as last
          from bayesian_shadow_log group by user_id
        ), counted as (
          select user_id, created_at >= (select min("timestamp") from bayesian_shadow_log) as is_new,
                 case when jsonb_typeof(${inState}) = 'number' then least(floor((${inState})::numeric), 1e9) end as total
          from bayesian_states
        ), players as materialized (
          select user_id, coalesce(rows, 0) as rows,
                 greatest(last, total) - coalesce(first, case when is_new then 1 end) + 1 as expected
          from logged full join counted using (user_id))
        select coalesce(sum(expected), 0)::float8 as expected, coalesce(sum(least(rows, expected)), 0)::float8 as logged,
               ${examplesFrom(
                 most,
                 sql`select user_id as "userId", expected - rows as missing from players
                                  where expected > rows order by 2 desc, 1`,
               )}
        from players where expected > 0`,
  );
}
