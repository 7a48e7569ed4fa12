import { historySince } from "@/db/assignments/history-since";
import type { Tx } from "@/db/database";
import { LONG_WORK } from "@/db/database";
import { logFingerprints } from "@/db/summaries/log-fingerprints";
import { listSlices } from "@/db/summaries/slices";
import { markStale, staleQueue } from "@/db/summaries/stale-moments";
import { lockSyncState, updateSyncState } from "@/db/summaries/sync-state";
import { findNewRows, unseenIdsNow } from "@/db/summaries/unseen-ids";
import { differingSlices, type Fingerprint } from "@/lib/summaries/fingerprint";
import { layoutAt } from "@/lib/summaries/layout";
import type { Clock } from "@/lib/time/period";
import { type Context, clockOf } from "@/server/context";

/** "recent" looks only for new rows, and reads next to nothing. "all" audits the whole table. */
export type Scope = "recent" | "all";

const NEVER_AUDITED = "{}";

async function compare(tx: Tx, built: Fingerprint[], clock: Clock): Promise<number[]> {
  return differingSlices(await logFingerprints(tx, clock.now), built, layoutAt(clock));
}

async function audit(
  tx: Tx,
  built: Fingerprint[],
  clock: Clock,
): Promise<{ minutes: number[]; unseen: string }> {
  // In this order, a row that commits in between is found twice rather than never.
  const unseen = await unseenIdsNow(tx);
  return { unseen, minutes: await compare(tx, built, clock) };
}

/** Queues every slice that no longer tells the truth about the log, and returns the queue's length. */
export function findLogChanges(context: Context, scope: Scope): Promise<number> {
  const { timeZone } = context.settings;
  return context.db.write(
    "find log changes",
    async (tx) => {
      const state = await lockSyncState(tx, timeZone);
      const clock = clockOf(context);
      const layout = layoutAt(clock);
      const built = await listSlices(tx, timeZone);

      const { minutes, unseen } =
        scope === "all" || state.unseenIds === NEVER_AUDITED
          ? await audit(tx, built, clock)
          : await findNewRows(tx, state.unseenIds);
      const { lastId, earliest } = await historySince(tx, state.historyId);
      const outdated = built.filter((slice) => {
        const reassigned = earliest !== null && slice.newestAt + 1 > earliest;
        const wanted = layout(slice.start);
        return reassigned || wanted.start !== slice.start || wanted.end !== slice.end;
      });

      const moments = [...minutes, ...outdated.map((slice) => slice.start)];
      await markStale(tx, timeZone, [...new Set(moments.map((at) => layout(at).start))]);
      await updateSyncState(tx, timeZone, { unseenIds: unseen, historyId: lastId ?? state.historyId });
      return (await staleQueue(tx, timeZone)).length;
    },
    LONG_WORK,
  );
}

/** The starts of the slices that differ from the log right now. It changes nothing. */
export function slicesDifferingFromLog(context: Context): Promise<number[]> {
  return context.db.read(
    "compare summaries",
    async (tx) => compare(tx, await listSlices(tx, context.settings.timeZone), clockOf(context)),
    { ...LONG_WORK, snapshot: true },
  );
}
