import { type SQL, sql } from "drizzle-orm";
import { rows, type Tx } from "@/db/database";

/** Small enough that a page never waits long for a batch to be worked through. */
const BATCH_ROWS = 2_500;

/**
 * Gives the next rows of a query each time it is called, all from one snapshot, and none at the end.
 * A transaction can have one cursor.
 */
export async function openCursor<Row>(tx: Tx, query: SQL): Promise<() => Promise<Row[]>> {
  await tx.execute(sql`declare batches no scroll cursor for ${query}`);
  let hasEnded = false;
  return async () => {
    const batch = hasEnded ? [] : await rows<Row>(tx, sql.raw(`fetch ${BATCH_ROWS} from batches`));
    hasEnded = batch.length < BATCH_ROWS;
    return batch;
  };
}
