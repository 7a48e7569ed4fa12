import { sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";
import type { HistoryEntry, KnownPlayer } from "@/lib/summaries/log-row";
import { PLAYER_GROUPS } from "@/lib/summaries/part";

/** Gives a key to each of these players that has none. Hold the "sync" lock. */
export async function registerPlayers(tx: Tx, userIds: string[]): Promise<void> {
  // Not ON CONFLICT: that spends a key on every known player, and arrays are as long as the highest key.
  await tx.execute(sql`
    insert into shadowboard.players (user_id)
    select distinct id from unnest(${sql.param(userIds)}::uuid[]) wanted (id)
    where (select key from shadowboard.players where user_id = wanted.id) is null`);
}

type DirectoryRow = { userId: string; key: number; group: number } & (
  | HistoryEntry
  | Record<keyof HistoryEntry, null>
);

async function lookUpPlayers(tx: Tx, userIds: string[]): Promise<Map<string, KnownPlayer>> {
  // Lateral with an offset: one index probe a player, however stale the planner's statistics are in a first sync.
  const found = await rows<DirectoryRow>(
    tx,
    sql`
      select wanted.id as "userId", player.key, get_byte(sha256(uuid_send(wanted.id)), 0) % ${PLAYER_GROUPS}::int as "group",
             entry.cohort, date_part('epoch', entry.effective_at) * 1000 as "effectiveAt"
      from unnest(${sql.param(userIds)}::uuid[]) wanted (id)
      cross join lateral (select key from shadowboard.players where user_id = wanted.id offset 0) player
      left join lateral (select * from shadowboard.assignment_history where user_id = wanted.id offset 0) entry on true
      order by entry.id`,
  );
  const known = new Map<string, KnownPlayer>();
  for (const { userId, key, group, cohort, effectiveAt } of found) {
    const player = known.get(userId) ?? { key, group, history: [] };
    if (effectiveAt !== null) player.history.push({ cohort, effectiveAt });
    known.set(userId, player);
  }
  return known;
}

/** Each player's key, group and assignment history. New players are registered. */
export async function knowPlayers(tx: Tx, userIds: string[]): Promise<Map<string, KnownPlayer>> {
  if (userIds.length === 0) return new Map();
  const known = await lookUpPlayers(tx, userIds);
  const newcomers = userIds.filter((id) => !known.has(id));
  if (newcomers.length === 0) return known;
  await registerPlayers(tx, newcomers);
  return new Map([...known, ...(await lookUpPlayers(tx, newcomers))]);
}

/** The ids behind these keys. An erased player has none. */
export async function playerIdsOf(tx: Tx, keys: number[]): Promise<Map<number, string>> {
  const found = await rows<{ key: number; user_id: string }>(
    tx,
    sql`select key, user_id from shadowboard.players where key = any(${sql.param(keys)}::int[])`,
  );
  return new Map(found.map(({ key, user_id }) => [key, user_id]));
}
