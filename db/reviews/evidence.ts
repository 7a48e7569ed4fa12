import { sql } from "drizzle-orm";
import { holds, instant, onlyRow, rows, type Tx } from "@/db/database";
import { isAwaited } from "@/db/erasure/hidden-players";
import { hasGameRows } from "@/db/game/has-player";
import { DATABLE, during, LOG_ROW } from "@/db/summaries/log-columns";
import type { CaseFacts } from "@/lib/reviews/case";
import type { Subject } from "@/lib/reviews/choose";
import { type Evidence, type FrozenMessage, freeze } from "@/lib/reviews/evidence";
import { type LogRow, REPEAT_WINDOW_MS } from "@/lib/summaries/log-row";
import type { Span } from "@/lib/time/period";

/** The player's messages in that chapter as the log has them now, in time order. Retried writes are left out of `counted`. */
export async function loggedMessages(
  tx: Tx,
  { userId, chapter }: Subject,
  span: Span,
): Promise<Record<"all" | "counted", FrozenMessage[]>> {
  const window = sql.raw(`'${REPEAT_WINDOW_MS} milliseconds'`);
  const found = await rows<LogRow & { repeated: boolean }>(
    tx,
    sql`select ${LOG_ROW}, repeated
        from (select *, message_id is not null and id > min(id) over twins as repeated
              from bayesian_shadow_log log where user_id = ${userId} and ${DATABLE}
              window twins as (partition by message_id order by "timestamp" range between ${window} preceding and ${window} following)) log
        where log.chapter = ${chapter} and ${during(span)} order by log."timestamp", log.id`,
  );
  return { all: found.map(freeze), counted: found.filter(({ repeated }) => !repeated).map(freeze) };
}

/** When the log's oldest message was written, in epoch milliseconds. An empty log has none. */
export async function logStart(tx: Tx): Promise<number | null> {
  const { at } = await onlyRow<{ at: number | null }>(
    tx,
    sql`select date_part('epoch', min("timestamp")) * 1000 as at from bayesian_shadow_log`,
  );
  return at;
}

/** Whether the player's messages are missing because the player is, and may return with them. */
export function hasVanished(tx: Tx, userId: string): Promise<boolean> {
  const id = sql`${userId}`;
  return holds(tx, sql`${isAwaited(id)} or not ${hasGameRows(id)}`);
}

/** Stores a case with a copy of the player's present state. */
export async function insertCase(
  tx: Tx,
  { userId, chapter, facts, messages }: Subject & { facts: CaseFacts; messages: FrozenMessage[] },
  now: number,
): Promise<number> {
  const { id } = await onlyRow<{ id: number }>(
    tx,
    sql`insert into shadowboard.review_cases (user_id, chapter, queued_at, facts, messages, state)
        values (${userId}, ${chapter}, ${instant(now)}, ${JSON.stringify(facts)}::text::jsonb, ${JSON.stringify(messages)}::text::jsonb,
                (select state_json from bayesian_states where user_id = ${userId}))
        returning id`,
  );
  return id;
}

export async function loadEvidence(tx: Tx, caseId: number): Promise<Evidence | undefined> {
  const [evidence] = await rows<Evidence>(
    tx,
    sql`select messages, state is not null as "hasState", state from shadowboard.review_cases where id = ${caseId}`,
  );
  return evidence;
}
