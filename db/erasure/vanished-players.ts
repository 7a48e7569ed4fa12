import { and, eq, inArray, isNull, lte, ne, type SQL, sql } from "drizzle-orm";
import { countChanged, epochMs, holds, instant, onlyRow, rows, type Tx } from "@/db/database";
import { isHidden } from "@/db/erasure/hidden-players";
import { ourPlayerTables } from "@/db/erasure/our-columns";
import { accountTest, hasGameRows } from "@/db/game/has-player";
import { vanishedPlayers } from "@/db/schema/erasure";
import { ERASE_AFTER_MS, type Vanished } from "@/lib/erasure/vanishing";
import { LOG_RETENTION_MS } from "@/lib/retention";
import { DAY_MS } from "@/lib/time/units";

/** A game may prune sooner than is usual, but rows younger than this were deleted. */
const SHORTEST_RETENTION_MS = 7 * DAY_MS;
const LONGEST_RESTORE_MS = DAY_MS;

const isStillAway = isNull(vanishedPlayers.returnedAt);

/**
 * Finds the players of ours whom the game has newly lost, and counts all players of ours. It also notes who is
 * in the log alone, by which a later call tells pruning from deletion.
 */
export async function surveyPlayers(tx: Tx, now: number): Promise<{ gone: string[]; known: number }> {
  const hasAccount = await accountTest(tx);
  // A signal can be about someone who never reached the game's tables, and so cannot have left them.
  const tables = (await ourPlayerTables(tx)).filter((table) => table !== "shadowboard.signals");
  const ours = tables.map((table) => sql`select user_id from ${sql.raw(table)} where user_id is not null`);
  const prunedBefore = sql`greatest(${instant(now - LOG_RETENTION_MS)},
    least(${instant(now - SHORTEST_RETENTION_MS)}, (select min("timestamp") from bayesian_shadow_log)))`;
  return onlyRow(
    tx,
    sql`
      with ours as (${sql.join(ours, sql` union `)}),
      loose as (
        select user_id from ours
        where not exists (select from bayesian_states where user_id = ours.user_id)
          and not exists (select from bayesian_ab_assignments where user_id = ours.user_id)
          and not ${hasAccount(sql`ours.user_id`)} and not ${isHidden(sql`ours.user_id`)}),
      logged as (
        select user_id, max("timestamp") as last_message_at
        from loose join bayesian_shadow_log using (user_id) group by user_id),
      pruned as (select user_id from shadowboard.log_only_players where last_message_at < ${prunedBefore}),
      gone as (select user_id from loose except select user_id from logged except select user_id from pruned),
      noted as (
        insert into shadowboard.log_only_players (user_id, last_message_at)
        select * from logged except select user_id, last_message_at from shadowboard.log_only_players
        on conflict (user_id) do update set last_message_at = excluded.last_message_at),
      dropped as (
        delete from shadowboard.log_only_players where user_id in (
          select user_id from shadowboard.log_only_players except select user_id from loose
          union select user_id from gone))
      select array(select user_id::text from gone) as gone, (select count(*)::int from ours) as known`,
  );
}

export async function hidePlayers(tx: Tx, userIds: string[], now: number): Promise<void> {
  const ids = sql`${sql.param(userIds)}::uuid[]`;
  await tx.execute(sql`
    insert into shadowboard.vanished_players (user_id, vanished_at, erasure)
    select unnest(${ids}), ${instant(now)}, 'scheduled'
    on conflict (user_id) do update set vanished_at = excluded.vanished_at, erasure = 'scheduled', returned_at = null`);
  // These are copies, which the sync makes again for a player who returns.
  await tx.execute(sql`delete from shadowboard.state_summaries where user_id = any(${ids})`);
  await tx.execute(sql`delete from shadowboard.players where user_id = any(${ids})`);
}

async function isBack(tx: Tx): Promise<SQL> {
  const [userId, hasAccount] = [sql`vanished_players.user_id`, await accountTest(tx)];
  return sql`returned_at is null and (${hasAccount(userId)} or ${hasGameRows(userId)})`;
}

/** The restore is over for a player who has their assignment and messages again, or who has played since. */
function isSettled(now: number): SQL {
  const theirs = sql`user_id = vanished_players.user_id`;
  return sql`returned_at is not null and (returned_at < ${instant(now - LONGEST_RESTORE_MS)}
    or exists (select from bayesian_shadow_log where ${theirs} and "timestamp" > vanished_at)
    or exists (select from bayesian_shadow_log where ${theirs}) and exists (select from bayesian_ab_assignments where ${theirs}))`;
}

/** Whether `restorePlayers` or `settleReturns` would change anything. */
export async function hasReturns(tx: Tx, now: number): Promise<boolean> {
  return holds(
    tx,
    sql`exists (select from shadowboard.vanished_players where (${await isBack(tx)}) or (${isSettled(now)}))`,
  );
}

/** Shows again the hidden players of whom the game has any row, and returns how many. */
export async function restorePlayers(tx: Tx, now: number): Promise<number> {
  return countChanged(
    tx,
    sql`update shadowboard.vanished_players set returned_at = ${instant(now)} where ${await isBack(tx)}`,
  );
}

export function settleReturns(tx: Tx, now: number): Promise<number> {
  return countChanged(tx, sql`delete from shadowboard.vanished_players where ${isSettled(now)}`);
}

export function countUnconfirmed(tx: Tx): Promise<number> {
  return tx.$count(vanishedPlayers, and(isStillAway, ne(vanishedPlayers.erasure, "confirmed")));
}

export async function holdErasures(tx: Tx): Promise<void> {
  await tx.update(vanishedPlayers).set({ erasure: "held" }).where(eq(vanishedPlayers.erasure, "scheduled"));
}

/** Confirms the held erasures of those who had vanished by `until`, and returns how many. */
export async function confirmErasures(tx: Tx, until: number): Promise<number> {
  const { erasure, vanishedAt, userId } = vanishedPlayers;
  const confirmed = await tx
    .update(vanishedPlayers)
    .set({ erasure: "confirmed" })
    .where(and(isStillAway, eq(erasure, "held"), lte(vanishedAt, new Date(until))))
    .returning({ userId });
  return confirmed.length;
}

export async function dueForErasure(tx: Tx, now: number, limit: number): Promise<string[]> {
  const { erasure, vanishedAt, userId } = vanishedPlayers;
  const due = await tx
    .select({ userId })
    .from(vanishedPlayers)
    .where(
      and(
        isStillAway,
        inArray(erasure, ["scheduled", "confirmed"]),
        lte(vanishedAt, new Date(now - ERASE_AFTER_MS)),
      ),
    )
    .limit(limit);
  return due.map((player) => player.userId);
}

export async function summariseVanished(tx: Tx): Promise<Vanished> {
  const groups = await rows<NonNullable<Vanished["held"]> & { isHeld: boolean }>(
    tx,
    sql`select erasure = 'held' as "isHeld", count(*)::int as players,
               ${epochMs(sql`min(vanished_at)`)} as "firstAt", ${epochMs(sql`max(vanished_at)`)} as "lastAt"
        from shadowboard.vanished_players where returned_at is null group by 1`,
  );
  return { held: groups.find(({ isHeld }) => isHeld), scheduled: groups.find(({ isHeld }) => !isHeld) };
}

/** Changes with every deletion from the game's tables, a few seconds late. Truncating gives a table a new file. */
export async function deletionCounter(tx: Tx): Promise<string> {
  const { counter } = await onlyRow<{ counter: string }>(
    tx,
    sql`select concat(sum(n_tup_del), ':', sum(pg_relation_filenode(relid)::bigint)) as counter
        from pg_stat_user_tables where relname like 'bayesian\\_%'`,
  );
  return counter;
}
