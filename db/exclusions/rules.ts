import { type SQL, sql } from "drizzle-orm";
import { epochMs } from "@/db/database";
import { isHidden } from "@/db/erasure/hidden-players";

/** Each `ExclusionRule`, as a table to be given an alias. One whose players have all gone is no longer in force. */
export const EXCLUSION_RULES: SQL = sql`(
  select * from (
    select id, reason,
           case when starts_at is not null
             then json_build_object('start', ${epochMs(sql`starts_at`)}, 'end', ${epochMs(sql`ends_at`)}) end as span,
           (select count(*)::int from shadowboard.excluded_players listed
            where exclusion_id = exclusions.id and not ${isHidden(sql`listed.user_id`)}) as players
    from shadowboard.exclusions where withdrawn_at is null) counted
  where span is not null or players > 0)`;
