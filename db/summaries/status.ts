import { type SQL, sql } from "drizzle-orm";
import { epochMs, onlyRow, type Tx } from "@/db/database";
import { VISIBILITY_REVISION } from "@/db/erasure/hidden-players";
import { EXCLUSION_RULES } from "@/db/exclusions/rules";
import { SIGNALS_REVISION } from "@/db/signals/intake";
import { SIGNALS_SUBJECT } from "@/db/signals/store";
import { SLICE_FORMAT } from "@/db/summaries/slices";
import type { Status } from "@/lib/summaries/status";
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
  segments: string[];
} & Pick<Status, "releases" | "exclusions">;

const LIVE_MS = 30 * MINUTE_MS;

/** The sync raises its own part. Whatever a person changes leaves an audit entry, and an assignment a history entry. */
const REVISION: SQL = sql`concat_ws('.', (select revision from shadowboard.log_sync),
  (select max(id) from shadowboard.audit_entries), (select max(id) from shadowboard.assignment_history),
  ${SIGNALS_REVISION})`;

export function statusRow(tx: Tx, now: number): Promise<StatusRow> {
  return onlyRow(
    tx,
    sql`
      with state as (select * from shadowboard.log_sync where format = ${SLICE_FORMAT}),
           built as (select start, oldest_at, newest_at from shadowboard.log_slices, state)
      select ${REVISION} as revision,
             (select ${epochMs(sql`synced_at`)} from state) as "syncedAt",
             (select failure from state),
             (select min(oldest_at) from built) as "oldestAt",
             (select max(newest_at) from built where start <= ${now}) as "newestAt",
             (select count(*)::int from built) as built,
             (select count(*)::int from shadowboard.stale_slices stale, state
              where stale.at < ${now - LIVE_MS} and stale.at not in (select start from built)) as unbuilt,
             exists (select from shadowboard.dataset where origin = 'demo') as simulated,
             array(select name from shadowboard.segments order by name) as segments,
             (select coalesce(json_agg(json_build_object('name', name, 'at', ${epochMs(sql`at`)}) order by at), '[]')
              from shadowboard.releases where withdrawn_at is null) as releases,
             (select coalesce(json_agg(rule order by id), '[]') from ${EXCLUSION_RULES} rule) as exclusions`,
  );
}

/** `removals` changes whenever a state, a key or a history entry may have gone, `signalRemovals` when a signal may. */
export type Removals = { removals: string; signalRemovals: string };

/** `erasure` changes when a player has gone. */
export function copyMarks(tx: Tx): Promise<Removals & { revision: string; erasure: string }> {
  return onlyRow(
    tx,
    sql`select ${REVISION} as revision, ${VISIBILITY_REVISION}::text as erasure,
               concat((select audited_at from shadowboard.state_sync), ${VISIBILITY_REVISION}) as removals,
               concat(${VISIBILITY_REVISION}, '.',
                      (select max(id) from shadowboard.audit_entries where subject = ${SIGNALS_SUBJECT})) as "signalRemovals"`,
  );
}
