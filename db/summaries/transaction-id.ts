import { sql } from "drizzle-orm";
import { onlyRow, type Tx } from "@/db/database";

/** This transaction's id, which it takes if it has none, and whether every older transaction has ended. */
export function transactionId(tx: Tx): Promise<{ id: number; isOldest: boolean }> {
  return onlyRow(
    tx,
    sql`select pg_current_xact_id()::text::float8 as id,
               pg_snapshot_xmin(pg_current_snapshot()) >= pg_current_xact_id() as "isOldest"`,
  );
}
