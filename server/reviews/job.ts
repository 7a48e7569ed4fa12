import { listCases } from "@/db/reviews/list-cases";
import { isRated } from "@/lib/reviews/case";
import { type Context, shared } from "@/server/context";
import type { Job } from "@/server/jobs/job";
import { fillQueue } from "@/server/reviews/fill-queue";
import { retireCorrected } from "@/server/reviews/retire-corrected";
import { readStatus } from "@/server/summaries/status";

/** New messages alone change the extremes slowly, so a queue that nobody draws on is chosen again this seldom. */
const CHOOSE_EVERY_MS = 60_000;

async function countUnrated(context: Context): Promise<number> {
  const cases = await context.db.read("review cases", listCases);
  return cases.filter((item) => !item.retired && !isRated(item)).length;
}

async function tendQueue(context: Context): Promise<void> {
  const last = shared(context, "review queue", () => ({ revision: "", unrated: 0, filledAt: 0 }));
  const { revision, backfill } = await readStatus(context);
  if (backfill || revision === last.revision) return;

  await retireCorrected(context);
  const unrated = await countUnrated(context);
  if (unrated > 0 && unrated === last.unrated && context.now() - last.filledAt < CHOOSE_EVERY_MS) return;
  await fillQueue(context);
  Object.assign(last, { revision, unrated: await countUnrated(context), filledAt: context.now() });
}

export const reviewsJob: Job = { name: "reviews", restMs: 5_000, run: tendQueue };
