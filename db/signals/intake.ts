import { type SQL, sql } from "drizzle-orm";
import { instant, onlyRow, type Tx } from "@/db/database";

const NEWEST: SQL = sql`(select max(id) from shadowboard.signals)`;

/** The signals' part of the revision. A stream of batches moves it no more often than the log does, so pages stay cached. */
export const SIGNALS_REVISION: SQL = sql`coalesce(
  (select shown_through from shadowboard.signal_intake where due_at > now()), ${NEWEST})`;

/** Counts a batch that is about to be stored, and returns all that has arrived in its minute. */
export function countBatch(tx: Tx, rows: number, now: number): Promise<{ batches: number; rows: number }> {
  return onlyRow(
    tx,
    sql`insert into shadowboard.signal_intake as intake (minute, batches, rows, due_at)
        values (date_trunc('minute', ${instant(now)}), 1, ${rows}, now())
        on conflict (singleton) do update set
          minute = excluded.minute,
          batches = 1 + case when intake.minute = excluded.minute then intake.batches else 0 end,
          rows = excluded.rows + case when intake.minute = excluded.minute then intake.rows else 0 end,
          shown_through = ${SIGNALS_REVISION},
          due_at = case when intake.due_at > now() then intake.due_at else greatest(now(), intake.due_at + interval '4 s') end
        returning batches, rows`,
  );
}
