import { LONG_WORK, type Tx } from "@/db/database";
import { logFingerprints } from "@/db/summaries/log-fingerprints";
import { listSlices, markStale, staleQueue } from "@/db/summaries/slices";
import { lockSyncState, updateSyncState } from "@/db/summaries/sync-state";
import { findNewRows, unseenIdsNow } from "@/db/summaries/unseen-ids";
import { differingSlices, type Fingerprint } from "@/lib/summaries/fingerprint";
import { layoutAt } from "@/lib/summaries/layout";
import type { Context } from "@/server/context";

/** "recent" looks only for new rows, and reads next to nothing. "all" audits the whole table. */
export type Scope = "recent" | "all";

async function compare(tx: Tx, built: Fingerprint[], now: number): Promise<number[]> {
  return differingSlices(await logFingerprints(tx, now), built, layoutAt(now));
}

async function audit(
  tx: Tx,
  built: Fingerprint[],
  now: number,
): Promise<{ minutes: number[]; unseen: string }> {
  // In this order, a row that commits in between is found twice rather than never.
  const unseen = await unseenIdsNow(tx);
  return { unseen, minutes: await compare(tx, built, now) };
}

/** Queues every slice that no longer tells the truth about the log, and returns the queue's length. */
export function findLogChanges(context: Context, scope: Scope): Promise<number> {
  return context.db.write(
    "find log changes",
    async (tx) => {
      const { unseenIds } = await lockSyncState(tx);
      const now = context.now();
      const [layout, built] = [layoutAt(now), await listSlices(tx)];

      const { minutes, unseen } =
        scope === "all" || unseenIds === null
          ? await audit(tx, built, now)
          : await findNewRows(tx, unseenIds);
      const outgrown = built.filter(
        ({ start, end }) => layout(start).start !== start || layout(start).end !== end,
      );

      const moments = [...minutes, ...outgrown.map((slice) => slice.start)];
      await markStale(tx, [...new Set(moments.map((at) => layout(at).start))]);
      await updateSyncState(tx, { unseenIds: unseen });
      return (await staleQueue(tx)).length;
    },
    LONG_WORK,
  );
}

/** The starts of the slices that differ from the log right now. It changes nothing. */
export function slicesDifferingFromLog(context: Context): Promise<number[]> {
  return context.db.read(
    "compare summaries",
    async (tx) => compare(tx, await listSlices(tx), context.now()),
    {
      ...LONG_WORK,
      snapshot: true,
    },
  );
}
