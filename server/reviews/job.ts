import { LONG_WORK } from "@/db/database";
import { listCases } from "@/db/reviews/list-cases";
import { raiseRevision } from "@/db/summaries/sync-state";
import { isRated } from "@/lib/reviews/case";
import { MINUTE_MS } from "@/lib/time/units";
import { type Context, shared } from "@/server/context";
import type { Job } from "@/server/jobs/job";
import { fillQueue } from "@/server/reviews/fill-queue";
import { retireCorrected } from "@/server/reviews/retire-corrected";
import { readStatus } from "@/server/summaries/status";

/** New messages alone change the extremes slowly, so a queue that nobody draws on is chosen again this seldom. */
const CHOOSE_EVERY_MS = MINUTE_MS;

/** Differs whenever a case has been queued, retired or rated for the first time. It is empty if there is none. */
async function outlineQueue({ db }: Context): Promise<string> {
  const cases = await db.read("review cases", listCases);
  return cases.flatMap((item) => (item.retired ? [] : `${item.id} ${isRated(item)}`)).join();
}

async function tendQueue(context: Context): Promise<void> {
  const last = shared(context, "review queue", () => ({ revision: "", outline: "", filledAt: 0 }));
  const { revision, backfill } = await readStatus(context);
  if (backfill || revision === last.revision) return;

  await retireCorrected(context);
  const before = await outlineQueue(context);
  if (before && before === last.outline && context.now() - last.filledAt < CHOOSE_EVERY_MS) return;
  await fillQueue(context);
  const outline = await outlineQueue(context);
  if (outline !== last.outline) await context.db.write("raise revision", raiseRevision, LONG_WORK);
  Object.assign(last, { revision, outline, filledAt: context.now() });
}

export const reviewsJob: Job = { name: "reviews", restMs: 5_000, run: tendQueue };
