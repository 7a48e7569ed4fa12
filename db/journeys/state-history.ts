import { group } from "d3-array";
import { sql } from "drizzle-orm";
import { countChanged, epochMs, rows, type Tx } from "@/db/database";
import {
  CODE_BITS,
  HISTORY_RETENTION_DAYS,
  packChanges,
  type StateChange,
} from "@/lib/journeys/state-history";
import { DAY_MS } from "@/lib/time/units";

// Hold the "sync" lock for every write here.

/** Adds to each player's history those of these sightings, oldest first, that are changes. */
export async function recordChanges(tx: Tx, sightings: StateChange[]): Promise<void> {
  const byPlayer = group(sightings, ({ userId }) => userId);
  const stored = await rows<{ userId: string; last: string }>(
    tx,
    sql`select user_id as "userId", changes[cardinality(changes)]::text as last from shadowboard.state_histories
        where user_id = any(${sql.param([...byPlayer.keys()])}::uuid[])`,
  );
  const lasts = new Map(stored.map(({ userId, last }) => [userId, BigInt(last)]));
  const added = [...byPlayer]
    .map(([userId, theirs]) => ({ userId, changes: packChanges(theirs, lasts.get(userId)) }))
    .filter(({ changes }) => changes.length > 0);
  if (added.length === 0) return;
  await tx.execute(sql`
    insert into shadowboard.state_histories as history (user_id, changes)
    select id, changes::int8[] from unnest(${sql.param(added.map(({ userId }) => userId))}::uuid[],
      ${sql.param(added.map(({ changes }) => `{${changes}}`))}::text[]) given (id, changes)
    on conflict (user_id) do update set changes = history.changes || excluded.changes, revision = excluded.revision`);
}

/** Drops what is past its time, keeping the change that was then in force. Returns how many players lost any. */
export function trimHistories(tx: Tx, now: number): Promise<number> {
  const oldestMessage = epochMs(
    sql`(select min("timestamp") from bayesian_shadow_log where isfinite("timestamp"))`,
  );
  const oldest = sql`least(${now - HISTORY_RETENTION_DAYS * DAY_MS}::float8, ${oldestMessage})`;
  // By whole days, so that a history is written once a day at most.
  const cutoff = sql`(select (floor(${oldest} / ${DAY_MS}::int)::int8 * ${DAY_MS}::int) << ${CODE_BITS}::int)`;
  return countChanged(
    tx,
    sql`update shadowboard.state_histories
        set changes = changes[width_bucket(${cutoff} - 1, changes):], revision = default where changes[2] < ${cutoff}`,
  );
}
