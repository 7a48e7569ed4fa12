import { deletionCounter } from "@/db/erasure/vanished-players";
import { MINUTE_MS } from "@/lib/time/units";
import { type Context, shared } from "@/server/context";
import { followDeletions } from "@/server/erasure/follow-deletions";
import type { Job } from "@/server/jobs/job";

const LOOK_ANYWAY_MS = 30 * MINUTE_MS;

async function run(context: Context, signal: AbortSignal): Promise<void> {
  const last = shared(context, "deletions", () => ({ counter: Number.NaN, at: 0 }));
  const counter = await context.db.read("watch deletions", deletionCounter);
  if (counter === last.counter && context.now() - last.at < LOOK_ANYWAY_MS) return;
  await followDeletions(context, signal);
  Object.assign(last, { counter, at: context.now() });
}

export const erasureJob: Job = { name: "erasure", restMs: 15_000, run };
