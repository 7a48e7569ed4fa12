import { MAX_HISTORY } from "@/lib/players/history";
import { idOf } from "@/lib/population/player-ids";
import { keysWhere } from "@/lib/population/player-states";
import { playerTotals } from "@/lib/summaries/player-totals";
import type { Context } from "@/server/context";
import type { Job } from "@/server/jobs/job";
import { historyCache, LONG_HISTORY, MAX_CACHED_MESSAGES, readHistory } from "@/server/players/read-history";
import { readStates } from "@/server/population/read-states";
import { readMerged } from "@/server/summaries/merged-slices";
import { ALL_TIME } from "@/server/summaries/slice-cache";
import { readStatus } from "@/server/summaries/status";

/** Most of the cache is left to the players whom people open. */
const WARM_MESSAGES = MAX_CACHED_MESSAGES / 3;

/** Reading 50,000 scattered rows takes longer than a page may, so the longest histories are read beforehand. */
async function warmHistories(context: Context, signal: AbortSignal): Promise<void> {
  if ((await readStatus(context)).backfill) return;
  const { messages } = playerTotals(await readMerged(context, ALL_TIME, ["players"]), {}, "composite");
  const { ids, inIdOrder } = await readStates(context);
  const lengthOf = (key: number): number => Math.min(MAX_HISTORY, messages[key] ?? 0);
  const longest = keysWhere(inIdOrder, (key) => lengthOf(key) >= LONG_HISTORY).sort(
    (a, b) => lengthOf(b) - lengthOf(a),
  );

  const stillLong = new Set(Array.from(longest, (key) => idOf(ids, key)));
  const cache = historyCache(context);
  for (const id of [...cache.keys()]) if (!stillLong.has(id)) cache.delete(id);

  let room = WARM_MESSAGES;
  for (const key of longest) {
    if (room <= 0 || signal.aborted) return;
    room -= lengthOf(key);
    await readHistory(context, idOf(ids, key));
  }
}

export const historiesJob: Job = { name: "long histories", restMs: 30_000, run: warmHistories };
