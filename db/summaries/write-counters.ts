import { sql } from "drizzle-orm";
import { onlyRow, type Tx } from "@/db/database";
import { STATE_COLUMNS_MARK } from "@/db/population/changed-states";
import { columnsMark, LOG_COLUMNS_MARK } from "@/db/summaries/log-columns";

/** Only ever compared with an earlier value. They lag by seconds, so they hint at a change and prove nothing. */
export type WriteCounters = { logInserts: string; logRewrites: string; states: string; assignments: string };

export function writeCounters(tx: Tx): Promise<WriteCounters> {
  return onlyRow(
    tx,
    sql`
      with counters as (
        select name, sum(pg_stat_get_tuples_inserted(relation)) as inserts,
               concat(sum(pg_stat_get_tuples_updated(relation) + pg_stat_get_tuples_deleted(relation)), ':',
                      sum(pg_relation_filenode(relation)::int8)) as rewrites
        from unnest(array['bayesian_shadow_log', 'bayesian_states', 'bayesian_ab_assignments']) name,
             lateral (select to_regclass(name) union select relid from pg_partition_tree(to_regclass(name))) parts (relation)
        group by name
      )
      select min(inserts::text) filter (where name = 'bayesian_shadow_log') as "logInserts",
             min(rewrites) filter (where name = 'bayesian_shadow_log') || ${LOG_COLUMNS_MARK} as "logRewrites",
             min(inserts || ':' || rewrites) filter (where name = 'bayesian_states') || ${STATE_COLUMNS_MARK} as states,
             min(inserts || ':' || rewrites) filter (where name = 'bayesian_ab_assignments')
               || ${columnsMark("bayesian_ab_assignments", "")} as assignments
      from counters`,
  );
}
