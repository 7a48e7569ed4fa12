import { type SQL, sql } from "drizzle-orm";
import { countChanged, epochMs, holds, instant, rows, type Tx } from "@/db/database";
import { isHidden } from "@/db/erasure/hidden-players";
import { hasGameRows } from "@/db/game/has-player";
import { excludedPlayers, exclusions } from "@/db/schema/exclusions";
import type { ExclusionRule, ListedExclusion } from "@/lib/exclusions/exclusion";

const SPAN = sql`case when starts_at is not null
  then json_build_object('start', ${epochMs(sql`starts_at`)}, 'end', ${epochMs(sql`ends_at`)}) end`;

/** Each `ExclusionRule`, as a table to be given an alias. One whose players have all gone is no longer in force. */
export const EXCLUSION_RULES: SQL = sql`(
  select * from (
    select id, reason,
           ${SPAN} as span,
           (select count(*)::int from shadowboard.excluded_players listed
            where exclusion_id = exclusions.id and not ${isHidden(sql`listed.user_id`)}) as players
    from shadowboard.exclusions where withdrawn_at is null) counted
  where span is not null or players > 0)`;

/** `userId` names its table, as in `item.user_id`. */
export function isExcludedPlayer(userId: SQL): SQL {
  return sql`exists (select from shadowboard.excluded_players listed join shadowboard.exclusions rule on rule.id = exclusion_id
                     where listed.user_id = ${userId} and withdrawn_at is null)`;
}

export function isPlayerExcluded(tx: Tx, userId: string): Promise<boolean> {
  return holds(tx, isExcludedPlayer(sql`${userId}`));
}

export function exclusionRules(tx: Tx): Promise<ExclusionRule[]> {
  return rows(tx, sql`select * from ${EXCLUSION_RULES} rule order by id`);
}

const MOST_WITHDRAWN_LISTED = 50;

export function listExclusions(tx: Tx): Promise<Omit<ListedExclusion, "messages">[]> {
  return rows(
    tx,
    sql`select id, reason, ${SPAN} as span, author, ${epochMs(sql`added_at`)} as "addedAt", ${epochMs(sql`withdrawn_at`)} as "withdrawnAt",
               array(select user_id::text from shadowboard.excluded_players listed
                     where exclusion_id = exclusions.id and not ${isHidden(sql`listed.user_id`)} order by listed.id) as "userIds"
        from shadowboard.exclusions
        where withdrawn_at is null or id in (select id from shadowboard.exclusions where withdrawn_at is not null
                                             order by withdrawn_at desc limit ${MOST_WITHDRAWN_LISTED})
        order by id desc`,
  );
}

export async function insertExclusion(
  tx: Tx,
  row: typeof exclusions.$inferInsert,
  userIds: string[],
): Promise<number> {
  const [inserted] = await tx.insert(exclusions).values(row).returning({ id: exclusions.id });
  const exclusionId = (inserted as { id: number }).id;
  if (userIds.length > 0)
    await tx.insert(excludedPlayers).values(userIds.map((userId) => ({ exclusionId, userId })));
  return exclusionId;
}

/** False if it is not in force. */
export async function markExclusionWithdrawn(tx: Tx, id: number, at: number): Promise<boolean> {
  const statement = sql`update shadowboard.exclusions set withdrawn_at = ${instant(at)} where id = ${id} and withdrawn_at is null`;
  return (await countChanged(tx, statement)) > 0;
}

/** The first of these ids that none of the game's tables holds. */
export async function firstStranger(tx: Tx, userIds: string[]): Promise<string | undefined> {
  const [found] = await rows<{ id: string }>(
    tx,
    sql`select given.id from unnest(${sql.param(userIds)}::uuid[]) given (id) where not ${hasGameRows(sql`given.id`)} limit 1`,
  );
  return found?.id;
}
