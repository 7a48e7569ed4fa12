import { sql } from "drizzle-orm";
import { onlyRow, type Tx } from "@/db/database";

/** Whether any of the game's tables holds the player. */
export async function hasPlayer(tx: Tx, userId: string): Promise<boolean> {
  const { found } = await onlyRow<{ found: boolean }>(
    tx,
    sql`select exists (select from bayesian_states where user_id = ${userId})
            or exists (select from bayesian_shadow_log where user_id = ${userId})
            or exists (select from bayesian_ab_assignments where user_id = ${userId}) as found`,
  );
  return found;
}
