import { LONG_WORK } from "@/db/database";
import { registerLoggedPlayers } from "@/db/summaries/player-directory";
import { buildSlice, clearStale, deleteSlicesTouching, markStale, staleQueue } from "@/db/summaries/slices";
import { lockSyncState, raiseRevision } from "@/db/summaries/sync-state";
import { type Layout, layoutAt } from "@/lib/summaries/layout";
import type { Span } from "@/lib/time/period";
import type { Context } from "@/server/context";

function sliceStartsIn({ start, end }: Span, layout: Layout): number[] {
  const starts: number[] = [];
  for (let at = start; at < end; at = layout(at).end) starts.push(at);
  return starts;
}

/** Builds the newest stale slice in one transaction, and returns how many are left. */
export async function buildNextSlice(context: Context): Promise<number> {
  const engine = await context.engine();
  return context.db.write(
    "build slice",
    async (tx) => {
      await lockSyncState(tx);
      const { newest } = await staleQueue(tx);
      if (newest === null) return 0;

      const layout = layoutAt(context.now());
      const span = layout(newest);
      const replaced = await deleteSlicesTouching(tx, span);
      await registerLoggedPlayers(tx, span);
      await engine.write((workspace) => buildSlice(tx, workspace, span));

      // After the clock has been set back, a replaced slice can be wider than the new one.
      await markStale(
        tx,
        replaced.flatMap((old) => sliceStartsIn(old, layout)),
      );
      await clearStale(tx, span);
      await raiseRevision(tx);
      return (await staleQueue(tx)).length;
    },
    LONG_WORK,
  );
}
