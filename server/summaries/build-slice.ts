import type { Tx } from "@/db/database";
import { LONG_WORK } from "@/db/database";
import { knowPlayers } from "@/db/summaries/player-directory";
import { type Batch, readLog } from "@/db/summaries/read-log";
import { deleteSlicesTouching, saveSlice } from "@/db/summaries/slices";
import { clearStale, markStale, staleQueue } from "@/db/summaries/stale-moments";
import { lockSyncState, raiseRevision } from "@/db/summaries/sync-state";
import { addChecksums } from "@/lib/summaries/fingerprint";
import { type Layout, layoutAt } from "@/lib/summaries/layout";
import type { KnownPlayer } from "@/lib/summaries/log-row";
import type { Slice } from "@/lib/summaries/slice";
import { SliceBuilder } from "@/lib/summaries/slice-builder";
import type { Span } from "@/lib/time/period";
import { type Context, clockOf } from "@/server/context";

async function summarise(tx: Tx, span: Span, timeZone: string): Promise<{ slice: Slice; checksum: number }> {
  const builder = new SliceBuilder(span, timeZone);
  const known = new Map<string, KnownPlayer>();
  let checksum = 0;
  await readLog(tx, span, {
    prepare: async (batch: Batch): Promise<void> => {
      const strangers = [...new Set(batch.map((row) => row.user_id))].filter((id) => !known.has(id));
      for (const [id, player] of await knowPlayers(tx, strangers)) known.set(id, player);
    },
    count: (batch: Batch): void => {
      for (const row of batch) {
        // A player erased this very moment has no key, and their rows are going too.
        const player = known.get(row.user_id);
        if (!player) continue;
        builder.add(row, player);
        checksum = addChecksums(checksum, row.hash);
      }
    },
  });
  return { slice: builder.finish(), checksum };
}

function sliceStartsIn({ start, end }: Span, layout: Layout): number[] {
  const starts: number[] = [];
  for (let at = start; at < end; at = layout(at).end) starts.push(at);
  return starts;
}

/** Builds the newest stale slice in one transaction, and returns how many are left. */
export function buildNextSlice(context: Context): Promise<number> {
  const { timeZone } = context.settings;
  return context.db.write(
    "build slice",
    async (tx) => {
      await lockSyncState(tx, timeZone);
      const { newest } = await staleQueue(tx, timeZone);
      if (newest === null) return 0;

      const layout = layoutAt(clockOf(context));
      const span = layout(newest);
      const { slice, checksum } = await summarise(tx, span, timeZone);
      const replaced = await deleteSlicesTouching(tx, timeZone, span);
      if (slice.messages > 0) await saveSlice(tx, timeZone, slice, checksum);

      // After the clock has been set back, a replaced slice can be wider than the new one.
      await markStale(
        tx,
        timeZone,
        replaced.flatMap((old) => sliceStartsIn(old, layout)),
      );
      await clearStale(tx, timeZone, span);
      await raiseRevision(tx);
      return (await staleQueue(tx, timeZone)).length;
    },
    LONG_WORK,
  );
}
