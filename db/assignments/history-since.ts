import { sql } from "drizzle-orm";
import { epochMs, onlyRow, type Tx } from "@/db/database";

/** The last of the history's entries after `id`, and the earliest time at which any of them took effect. */
export function historySince(
  tx: Tx,
  id: number,
): Promise<{ lastId: number | null; earliest: number | null }> {
  return onlyRow(
    tx,
    sql`select max(id)::float8 as "lastId", ${epochMs(sql`min(effective_at)`)} as earliest
        from shadowboard.assignment_history where id > ${id}`,
  );
}
