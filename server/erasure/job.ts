import { deletionCounter, hasReturns } from "@/db/erasure/vanished-players";
import { MINUTE_MS } from "@/lib/time/units";
import { type Context, shared } from "@/server/context";
import { eraseVanished, followDeletions } from "@/server/erasure/follow-deletions";
import type { Job } from "@/server/jobs/job";

const LOOK_ANYWAY_MS = 30 * MINUTE_MS;

async function run(context: Context, signal: AbortSignal): Promise<void> {
  const last = shared(context, "deletions", () => ({ counter: "", at: 0 }));
  const now = context.now();
  const { counter, returns } = await context.db.read("watch deletions", async (tx) => ({
    counter: await deletionCounter(tx),
    returns: await hasReturns(tx, now),
  }));
  if (returns || counter !== last.counter || now - last.at >= LOOK_ANYWAY_MS) {
    await followDeletions(context);
    Object.assign(last, { counter, at: now });
  }
  await eraseVanished(context, signal);
}

export const erasureJob: Job = { name: "erasure", restMs: 5_000, run };
