import { sql } from "drizzle-orm";
import { countChanged, onlyRow, type Tx } from "@/db/database";
import { keepStateStamps } from "@/db/game/keep-stamps";
import { isExpired, isIdle } from "@/db/retention/overdue";
import { UserError } from "@/lib/errors";

const PRUNED_AT_ONCE = 5_000;
const ARCHIVED_AT_ONCE = 500;

/** Deletes the oldest expired log rows, and returns how many. */
export function pruneBatch(tx: Tx, now: number): Promise<number> {
  return countChanged(
    tx,
    sql`delete from bayesian_shadow_log
        where ${isExpired(now)} and id = any(array(
          select id from bayesian_shadow_log where ${isExpired(now)} order by "timestamp" limit ${PRUNED_AT_ONCE}))`,
  );
}

/** Our trigger heeds `keepStateStamps`. The game's own is skipped only as a replica, which takes a right. */
async function skipStampTrigger(tx: Tx): Promise<void> {
  await keepStateStamps(tx);
  await tx.execute(sql`do $$ begin set local session_replication_role = replica;
                       exception when insufficient_privilege then null; end $$`);
}

/** Flags idle states and leaves `updated_at` alone. The version rises, as with any write. */
export async function archiveBatch(tx: Tx, now: number): Promise<number> {
  await skipStampTrigger(tx);
  const { archived, stamped, role } = await onlyRow<{ archived: number; stamped: boolean; role: string }>(
    tx,
    sql`with idle as (
          select user_id, updated_at from bayesian_states state where ${isIdle(now)}
          limit ${ARCHIVED_AT_ONCE} for no key update
        ), flagged as (
          update bayesian_states state set state_json = state_json || '{"archived": true}', version = version + 1
          from idle where state.user_id = idle.user_id
          returning state.updated_at <> idle.updated_at as stamped)
        select count(*)::int as archived, bool_or(stamped) as stamped, quote_ident(current_user) as role from flagged`,
  );
  if (!stamped) return archived;
  throw new UserError(
    `No state was archived: the game's trigger would make idle players look active. Role ${role} may not skip it, so run this command with an administrator's DATABASE_URL.`,
    403,
  );
}
