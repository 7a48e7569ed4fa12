import { LRUCache } from "lru-cache";
import { playerLog } from "@/db/players/player-log";
import { listSlices, type StoredSlice } from "@/db/summaries/slices";
import { type History, joinHistories, messagesBefore } from "@/lib/players/history";
import { type Context, shared } from "@/server/context";

/** Fewer messages than this are read afresh each time, in about 15 ms. */
export const LONG_HISTORY = 1_500;

/** About 11 MB, and room for the longest history. */
export const MAX_CACHED_MESSAGES = 300_000;

/** `slices` were the log's summaries just before the history was read. */
type Cached = { history: History; slices: Pick<StoredSlice, "id" | "end">[] };

export function historyCache(context: Context): LRUCache<string, Cached> {
  return shared(
    context,
    "histories",
    () =>
      new LRUCache({
        maxSize: MAX_CACHED_MESSAGES,
        sizeCalculation: ({ history }: Cached): number => history.id.length,
      }),
  );
}

/** Any change to the log replaces its slice, so a history holds as far as the slices are still the same. */
function unchangedUntil(before: Cached["slices"], now: Cached["slices"]): number | undefined {
  const firstChanged = before.findIndex((slice, index) => slice.id !== now[index]?.id);
  // The last slice is the one that the game is still writing to.
  return before[(firstChanged < 0 ? before.length - 1 : firstChanged) - 1]?.end;
}

export async function readHistory(context: Context, userId: string): Promise<History> {
  const cache = historyCache(context);
  const cached = cache.get(userId);
  const read = await context.db.read("player history", async (tx) => {
    const slices = (await listSlices(tx, context.settings.timeZone)).map(({ id, end }) => ({ id, end }));
    const since = cached && unchangedUntil(cached.slices, slices);
    const kept = cached && since !== undefined ? [messagesBefore(cached.history, since)] : [];
    return { slices, history: joinHistories([...kept, ...(await playerLog(tx, userId, since))]) };
  });
  if (read.history.id.length >= LONG_HISTORY) cache.set(userId, read);
  else cache.delete(userId);
  return read.history;
}
