import { sql } from "drizzle-orm";
import { epochMs, rows, type Tx } from "@/db/database";
import { CHAPTERS, type Chapter } from "@/lib/game";
import type { StoredState } from "@/lib/state/document";

export const STORED_STATE_COLUMNS = sql`user_id as "userId", state_json as document, version,
  ${epochMs(sql`created_at`)} as "createdAt", ${epochMs(sql`updated_at`)} as "updatedAt"`;

/** With `hold`, other writers wait until the transaction ends. */
export async function loadState(
  tx: Tx,
  userId: string,
  { hold = false } = {},
): Promise<StoredState | undefined> {
  const [state] = await rows<StoredState>(
    tx,
    sql`select ${STORED_STATE_COLUMNS} from bayesian_states where user_id = ${userId} ${hold ? sql`for update` : sql``}`,
  );
  return state;
}

/** For a state that does not say its own chapter. */
export async function lastLoggedChapter(tx: Tx, userId: string): Promise<Chapter | null> {
  const [last] = await rows<{ chapter: Chapter }>(
    tx,
    sql`select chapter from bayesian_shadow_log where user_id = ${userId} and chapter in ${[...CHAPTERS]}
        order by "timestamp" desc, id desc limit 1`,
  );
  return last?.chapter ?? null;
}
