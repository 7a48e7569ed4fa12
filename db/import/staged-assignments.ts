import { sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";
import { IS_UNDECIDED } from "@/db/import/staging";
import type { Placement, PlacementRow } from "@/lib/rollouts/lifecycle/placement";

/** `line` holds the row's position. */
export function stagedAssignments(tx: Tx, limit: number): Promise<PlacementRow[]> {
  return rows<PlacementRow>(
    tx,
    sql`select position as line, user_id as "userId", cohort, phase from import_rows staged
        where ${IS_UNDECIDED} order by position limit ${limit}`,
  );
}

export async function markPlacements(tx: Tx, placements: Placement[]): Promise<void> {
  const marks = placements.map(({ line, outcome, why }) => ({ line, outcome, why: why?.replace(/\.$/, "") }));
  await tx.execute(sql`
    insert into import_outcomes (position, outcome, message)
    select * from json_to_recordset(${JSON.stringify(marks)}::json) mark (line int, outcome text, why text)`);
}
