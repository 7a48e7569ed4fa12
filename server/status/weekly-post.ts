import { webhookUrl } from "@/db/alerts/webhook";
import { recordAudit } from "@/db/audit";
import { lock } from "@/db/database";
import { claimPost, replacePost, settlePost, storedPost } from "@/db/status/weekly-post";
import { retryWait } from "@/lib/alerts/retry";
import { staleForm, UserError } from "@/lib/errors";
import type { Actor } from "@/lib/roles";
import { statusPost } from "@/lib/status/document";
import { nextPostAt, type WeeklyPost, type WeeklyPostInput } from "@/lib/status/weekly-post";
import { MINUTE_MS } from "@/lib/time/units";
import { notify } from "@/server/alerts/webhook";
import { type Context, clockOf } from "@/server/context";
import type { Job } from "@/server/jobs/job";
import { statusReport } from "@/server/status/report";

const LEASE_MS = 5 * MINUTE_MS;
/** After a restart, the sync catches up first. */
const FRESH_MS = 5 * MINUTE_MS;

export async function readWeeklyPost({ db }: Context): Promise<WeeklyPost | null> {
  return (await db.read("weekly post", storedPost)) ?? null;
}

export function setWeeklyPost(
  context: Context,
  actor: Actor,
  { day, basedOn }: WeeklyPostInput,
): Promise<void> {
  return context.db.write("set weekly post", async (tx) => {
    await lock(tx, "weekly post");
    const before = (await storedPost(tx))?.day ?? null;
    if (before === day) return;
    if (before !== basedOn)
      throw staleForm(`Someone has set the weekly post to ${before ?? "off"} meanwhile`);
    if (day && !(await webhookUrl(tx))) throw new UserError("Set the webhook first.");
    await replacePost(tx, day && { day, dueAt: nextPostAt(day, clockOf(context)) });
    await recordAudit(tx, {
      actor: actor.name,
      action: "status.schedule",
      subject: "webhook",
      reason: day ? `Post the status every ${day}` : "Stop posting the status",
      before: { day: before },
      after: { day },
    });
  });
}

/** However many weeks were missed, one post goes out. */
export async function postStatusIfDue(context: Context): Promise<void> {
  const now = context.now();
  const post = await readWeeklyPost(context);
  if (!post || post.dueAt.getTime() > now) return;
  const report = await statusReport(context);
  const { backfill, syncedAt, failure: syncFailure } = report.status;
  if (!syncFailure && (backfill || !syncedAt || now - Date.parse(syncedAt) > FRESH_MS)) return;
  const claimed = await context.db.write("claim weekly post", (tx) =>
    claimPost(tx, new Date(now), new Date(now + LEASE_MS)),
  );
  if (!claimed) return;

  const url = await context.db.read("webhook", webhookUrl);
  const failure = url
    ? await notify(context, url, statusPost(report), "/status")
    : { reason: "No webhook is set." };
  const wait = url && failure ? retryWait(failure, claimed.attempts + 1) : null;
  await context.db.write("record weekly post", (tx) =>
    settlePost(tx, claimed, {
      dueAt: wait === null ? nextPostAt(claimed.day, clockOf(context)) : new Date(now + wait),
      attempts: wait === null ? 0 : claimed.attempts + 1,
      postedAt: failure ? undefined : new Date(now),
      failure: failure?.reason ?? null,
    }),
  );
}

export const weeklyPostJob: Job = { name: "weekly post", restMs: MINUTE_MS, run: postStatusIfDue };
