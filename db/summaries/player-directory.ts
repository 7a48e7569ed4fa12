import { type SQL, sql } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { during } from "@/db/summaries/log-columns";
import type { Span } from "@/lib/time/period";

// Hold the "sync" lock to give out keys.

async function register(tx: Tx, userIds: SQL): Promise<void> {
  // Not ON CONFLICT, which spends a key on every known player. DuckDB sums by player fastest when keys are dense.
  await tx.execute(sql`
    insert into shadowboard.players (user_id)
    select id from (${userIds}) wanted (id) where (select key from shadowboard.players where user_id = wanted.id) is null`);
}

export function registerPlayers(tx: Tx, userIds: string[]): Promise<void> {
  return register(tx, sql`select distinct unnest(${sql.param(userIds)}::uuid[])`);
}

export function registerLoggedPlayers(tx: Tx, span: Span): Promise<void> {
  return register(
    tx,
    sql`select user_id from bayesian_shadow_log log where ${during(span)} group by 1 offset 0`,
  );
}
