import { sql } from "drizzle-orm";
import { epochMs, onlyRow, type Tx } from "@/db/database";
import { SLICE_FORMAT } from "@/lib/summaries/slice";
import { MINUTE_MS } from "@/lib/time/units";

export type StatusRow = {
  revision: string;
  syncedAt: number | null;
  failure: string | null;
  oldestAt: number | null;
  newestAt: number | null;
  built: number;
  /** Queued stretches that have no slice at all, leaving aside the one that live traffic has just opened. */
  unbuilt: number;
  simulated: boolean;
  cohorts: string[];
};

const LIVE_MS = 30 * MINUTE_MS;

export function statusRow(tx: Tx, timeZone: string, now: number): Promise<StatusRow> {
  return onlyRow(
    tx,
    sql`
      with state as (select * from shadowboard.sync_states where time_zone = ${timeZone} and format = ${SLICE_FORMAT}),
           built as (select slices.* from shadowboard.slices join state using (time_zone))
      select concat((select revision from state), '.', (select max(id) from shadowboard.audit_entries)) as revision,
             (select ${epochMs(sql`synced_at`)} from state) as "syncedAt",
             (select failure from state),
             (select min(oldest_at) from built) as "oldestAt",
             (select max(newest_at) from built where start <= ${now}) as "newestAt",
             (select count(*)::int from built) as built,
             (select count(*)::int from shadowboard.stale_moments stale join state using (time_zone)
              where stale.at < ${now - LIVE_MS} and stale.at not in (select start from built)) as unbuilt,
             exists (select from shadowboard.dataset where origin = 'demo') as simulated,
             array(select distinct unnest(cohorts) from built order by 1) as cohorts`,
  );
}
