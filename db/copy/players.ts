import { type SQL, sql } from "drizzle-orm";
import { answerOf, type Rolled, type Test } from "@/db/copy/ask";
import type { Workspace } from "@/db/copy/copy";
import { IS_EXCLUDED_PLAYER } from "@/db/copy/labels";
import { list, localDay } from "@/db/copy/sql";
import { CHAPTERS, STATE_METRICS, UNASSIGNED_COHORT } from "@/lib/game";
import { EVERY_ROW } from "@/lib/query/view";
import { MAX_SCORE, SCALE } from "@/lib/summaries/reading";

// `logged` says of each player what only the whole log can. `players` joins that to the state and the present
// assignment, for everyone who has a state or a message. Both are made again for the players who have changed.

/** These rows are wide, and a join must hold them in memory. */
const PLAYERS_AT_ONCE = 15_000;

const SCORERS = ["deterministic", "bayesian"] as const;

/**
 * Each player's totals, and the `stamp` at which they entered each chapter and each scorer reached its threshold. An
 * exclusion changes nothing about when a player came and went, but a threshold is kept both ways.
 */
function wholeLog(copy: Rolled, chosen: SQL): SQL {
  const tests: Test[] = [{ keys: ["player"], sql: chosen }];
  const byChapter = answerOf(copy, {
    view: EVERY_ROW,
    tests,
    by: ["player", "chapter", "excluded"],
    aggregates: [
      "messages",
      "firstStamp",
      "lastStamp",
      "firstDebut",
      "deterministicReached",
      "bayesianReached",
    ],
  });
  const reached = SCORERS.flatMap((scorer) =>
    CHAPTERS.map(
      (
        chapter,
      ) => `min(if(chapter = ${chapter} and not excluded, ${scorer}Reached, null)) as ${scorer}Reached${chapter},
        min(if(chapter = ${chapter}, ${scorer}Reached, null)) as ${scorer}EverReached${chapter}`,
    ),
  );
  const entered = CHAPTERS.map(
    (chapter) => `min(if(chapter = ${chapter}, firstStamp, null)) as entered${chapter}`,
  );
  return sql`select player, sum(messages)::bigint as loggedMessages, min(firstStamp) as firstStamp,
                    max(lastStamp) as lastStamp, ${sql.raw([...entered, ...reached].join())},
                    min(firstDebut) is distinct from min(firstStamp) as playedBefore
             from ${byChapter} group by all`;
}

/** The last usable deterministic score in each metric, among the messages that match a row of `players`. */
function latestScores(players: SQL, match: SQL): SQL {
  const latest = STATE_METRICS.map(
    (metric) =>
      `arg_max(if(det_${metric} >= 0, det_${metric}, null), stamp * (1::hugeint << 64) + id) as latest_${metric}`,
  );
  return sql`select player, ${sql.raw(latest.join())} from messages semi join ${players} on ${match}
    where not repeated group by all`;
}

/** The whole log is searched only for the players whose last message lacks a score. */
export function loggedRows(copy: Rolled, chosen: SQL): SQL {
  const complete = sql.raw(STATE_METRICS.map((metric) => `latest_${metric} is not null`).join(" and "));
  return sql`
    with totals as materialized (${wholeLog(copy, chosen)}), last as materialized (
      from (${latestScores(sql`totals`, sql`messages.player = totals.player and stamp = lastStamp`)}) where ${complete}
    ), latest as (
      from last union all
      ${latestScores(sql`(from totals anti join last using (player)) others`, sql`messages.player = others.player`)}
    )
    from totals join latest using (player)`;
}

/** `level_<metric>` is that of the narrowest central interval of the posterior that holds the latest score. */
export function playerRows(timeZone: string, chosen: SQL): SQL {
  const levels = STATE_METRICS.map((metric) =>
    sql.raw(
      `abs(2 * beta_cdf(latest_${metric} / ${MAX_SCORE * SCALE}, alpha_${metric}, beta_${metric}) - 1) as level_${metric}`,
    ),
  );
  return sql`
    select player, userId, "group", states.* exclude (serial, hash, player), logged.* exclude (player),
           states.player is not null as hasState, ${IS_EXCLUDED_PLAYER} as excluded,
           coalesce(latest.cohort, ${UNASSIGNED_COHORT}) as cohort,
           if(latest.cohort is null, null, latest.phase) as phase,
           ${localDay(sql`least(createdAt, firstStamp / 1000)`, timeZone)} as joinedOn, ${list(levels)}
    from (from directory where ${chosen}) directory
    left join (from states where ${chosen}) states using (player)
    left join (from logged where ${chosen}) logged using (player)
    left join (select userId, arg_max_null(cohort, serial) as cohort, arg_max(phase, serial) as phase
               from assignments where userId in (select userId from directory where ${chosen}) group by all) latest using (userId)
    where states.player is not null or logged.player is not null`;
}

export async function refreshPlayers({ rows }: Workspace, copy: Rolled): Promise<void> {
  const replace = async (table: SQL, changes: SQL, select: (chosen: SQL) => SQL): Promise<void> => {
    const batches = await rows<{ first: number; last: number }>(sql`
      select min(player) as first, max(player) as last
      from (select player, row_number() over (order by player) // ${PLAYERS_AT_ONCE} as batch from ${changes} group by player)
      group by batch order by batch`);
    for (const { first, last } of batches) {
      const chosen = sql`player between ${first} and ${last} and player in (from ${changes})`;
      await rows(sql`delete from ${table} where ${chosen}; insert into ${table} ${select(chosen)}`);
    }
  };
  await replace(sql`logged`, sql`logged_changes`, (chosen) => loggedRows(copy, chosen));
  await rows(sql`create temp table players_changes as
    from logged_changes union select player from states_changes union select player from directory_changes
    union select player from assignments_changes join directory using (userId)
    union select player from exclusions_changes join directory using (userId)`);
  await replace(sql`players`, sql`players_changes`, (chosen) => playerRows(copy.timeZone, chosen));
}
