import { type SQL, sql } from "drizzle-orm";
import { partsOf } from "@/db/copy/ask";
import type { Copy } from "@/db/copy/copy";
import { countChanged, lock, type Tx } from "@/db/database";
import { during, EVERY_ROW } from "@/lib/query/view";
import { HISTORY_DAYS } from "@/lib/rollouts/outcomes";
import type { AttemptId } from "@/lib/rollouts/rollout";
import type { Span } from "@/lib/time/period";

// What a rollout needs of its members' play, kept until its results freeze, since the game prunes its log. There is a
// row for each member, day, chapter and side of the assignment. The days before their history fold into one.

const KEY = sql`userId, daysIn, isEarlier, chapter`;

/** In the copy. Rows are only ever added, and the latest for a key stands. */
export function keptRows({ phase, attempt }: AttemptId): SQL {
  return sql`(from kept_activity where phase = ${phase} and attempt = ${attempt}
    qualify serial = max(serial) over (partition by ${KEY}))`;
}

/** One of `shadowboard.kept_activity`, as JSON. */
type Unkept = { row: string };

/**
 * The oldest rows of `span` that are not kept as the log has them. A row of which the log now holds less stays as
 * it was kept: that is what pruning looks like.
 */
export function unkeptActivity(
  copy: Copy,
  attempt: AttemptId,
  members: SQL,
  { span, most }: { span: Span; most: number },
): Promise<Unkept[]> {
  const parts = partsOf(copy, {
    view: during(EVERY_ROW, span),
    by: ["player", "day", "entry", "chapter", "experience", "excluded"],
    aggregates: ["messages", "sessions", "firstStamp", "lastStamp", "firstOpening"],
  });
  return copy.rows(sql`
    select to_json({user_id: userId, days_in: daysIn, is_earlier: isEarlier, chapter: chapter, experience: fresh.experience,
                    logged: fresh.logged, messages: fresh.messages, sessions: fresh.sessions, first_stamp: fresh.firstStamp,
                    last_stamp: fresh.lastStamp, first_opening: fresh.firstOpening})::varchar as row
    from (
      select userId, greatest(day - joinedOn, ${-HISTORY_DAYS - 1}) as daysIn, firstStamp / 1000 < joined as isEarlier, chapter,
             sum(messages)::int as logged, sum(if(excluded, 0, messages))::int as messages, sum(if(excluded, 0, sessions))::int as sessions,
             arg_max(experience, lastStamp) as experience, min(firstOpening) filter (not excluded) as firstOpening,
             coalesce(min(firstStamp) filter (not excluded), min(firstStamp)) as firstStamp, max(lastStamp) as lastStamp
      from (${parts}) join ${members} using (player) where firstStamp / 1000 < "left" and joinedOn is not null group by 1, 2, 3, 4) fresh
    left join ${keptRows(attempt)} kept using (${KEY})
    where
      kept.serial is null or fresh.logged > kept.logged or (fresh.logged = kept.logged and fresh.messages <> kept.messages)
    order by fresh.firstStamp limit ${most}`);
}

/** Skips a player who has been erased since the copy was read, and counts the rows added. */
export async function keepActivity(tx: Tx, { phase, attempt }: AttemptId, unkept: Unkept[]): Promise<number> {
  await lock(tx, "assignments");
  const columns = sql`user_id, days_in, is_earlier, chapter, experience, logged, messages, sessions, first_stamp, last_stamp, first_opening`;
  return countChanged(
    tx,
    sql`
    insert into shadowboard.kept_activity (phase, attempt, ${columns})
    select ${phase}::int, ${attempt}::int, ${columns}
    from json_populate_recordset(null::shadowboard.kept_activity, ${`[${unkept.map(({ row }) => row)}]`}::text::json) fresh
    where user_id in (select user_id from shadowboard.assignment_history)
      and not exists (select from shadowboard.frozen_results where phase = ${phase} and attempt = ${attempt})`,
  );
}

export async function discardKeptActivity(tx: Tx, { phase, attempt }: AttemptId): Promise<void> {
  await lock(tx, "assignments");
  await tx.execute(
    sql`delete from shadowboard.kept_activity where phase = ${phase} and attempt = ${attempt}`,
  );
}
