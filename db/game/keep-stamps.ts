import { sql } from "drizzle-orm";
import type { Tx } from "@/db/database";

export const KEEP_STAMPS_SETTING = "shadowboard.keep_stamps";

/**
 * Until the transaction ends, an update of a state leaves `version` and `updated_at` as it sets them.
 * Only the trigger that we create heeds this: the game's own does not.
 */
export async function keepStateStamps(tx: Tx): Promise<void> {
  await tx.execute(sql`select set_config(${KEEP_STAMPS_SETTING}, 'on', true)`);
}
