import type { Run } from "@/db/database";
import { LONG_WORK } from "@/db/database";
import { lockSyncState, transactionId, updateSyncState } from "@/db/summaries/sync-state";
import { STATE_FORMAT } from "@/lib/population/columns";
import type { Context } from "@/server/context";

function markOf(transaction: number): string {
  return `${STATE_FORMAT}:${transaction}`;
}

/**
 * Runs a full sync, unless nothing can have changed since the last. Every write on the server takes the next
 * transaction id, so if all ids since that sync began were our own, nobody else has written.
 */
export async function skipIfQuiet(
  context: Context,
  sync: (context: Context) => Promise<void>,
): Promise<void> {
  const { db } = context;
  const first = await db.write(
    "check for writes",
    async (tx) => {
      const { checkedThrough } = await lockSyncState(tx);
      const transaction = await transactionId(tx);
      const isQuiet = checkedThrough === markOf(transaction.id - 1);
      if (isQuiet)
        await updateSyncState(tx, {
          checkedThrough: markOf(transaction.id),
          syncedAt: new Date(context.now()),
        });
      return { ...transaction, isQuiet };
    },
    LONG_WORK,
  );
  if (first.isQuiet) return;

  let ours = 0;
  const write: Run = (name, work, options) =>
    db.write(
      name,
      (tx) =>
        transactionId(tx)
          .then(() => work(tx))
          .finally(() => ours++),
      options,
    );
  await sync({ ...context, db: { ...db, write } });

  await db.write(
    "record a full sync",
    async (tx) => {
      await lockSyncState(tx);
      const { id } = await transactionId(tx);
      if (first.isOldest && id === first.id + ours + 1)
        await updateSyncState(tx, { checkedThrough: markOf(id) });
    },
    LONG_WORK,
  );
}
