import { sql } from "drizzle-orm";
import { epochMs, rows, type Tx } from "@/db/database";
import { isHidden } from "@/db/erasure/hidden-players";
import { isExcludedPlayer } from "@/db/exclusions/rules";
import type { CaseFacts, ReviewCase } from "@/lib/reviews/case";

/** Every case without its evidence, or only the one with this id. Excluded players' cases are set aside. */
export async function listCases(tx: Tx, id?: number): Promise<ReviewCase[]> {
  const found = await rows<Omit<ReviewCase, keyof CaseFacts> & { facts: CaseFacts }>(
    tx,
    sql`
      with picks as (
        select case_id, array_agg(reason order by reason desc) as reasons, min(id) filter (where reason = 'random') as draw
        from shadowboard.review_picks group by case_id),
      standing as (
        select distinct on (case_id, reviewer_id) id, case_id, reviewer_id, rating, lead
        from shadowboard.review_ratings order by case_id, reviewer_id, id desc),
      votes as (
        select case_id, json_agg(json_build_object('id', id, 'reviewerId', reviewer_id, 'rating', rating, 'lead', lead) order by id) as votes
        from standing group by case_id)
      select item.id, item.user_id as "userId", chapter, facts, ${epochMs(sql`queued_at`)} as "queuedAt", reasons, draw,
             coalesce(votes, '[]') as votes,
             (select json_build_object('correction', correction, 'at', ${epochMs(sql`at`)})
              from shadowboard.review_retirements where case_id = item.id) as retired
      from shadowboard.review_cases item
      join picks on picks.case_id = item.id
      left join votes on votes.case_id = item.id
      where not ${isHidden(sql`item.user_id`)} and not ${isExcludedPlayer(sql`item.user_id`)}
        ${id === undefined ? sql`` : sql`and item.id = ${id}`}
      order by item.id`,
  );
  return found.map(({ facts, ...item }) => ({ ...item, ...facts }));
}
