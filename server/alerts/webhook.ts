import { queueMessages, supersedeMessages, updatePendingMessages } from "@/db/alerts/outbox";
import { replaceWebhook, webhookUrl } from "@/db/alerts/webhook";
import { recordAudit } from "@/db/audit";
import { lock, type Tx } from "@/db/database";
import type { Failure } from "@/lib/alerts/retry";
import { slackMessage } from "@/lib/alerts/webhook";
import { UserError } from "@/lib/errors";
import type { Actor } from "@/lib/roles";
import { postMessage } from "@/server/alerts/post";
import type { Context } from "@/server/context";
import { readStatus } from "@/server/summaries/status";

/** Whoever has the whole address can post to the channel, so pages and the audit get only this. */
function hostOf(url: string | null): string | null {
  return url && new URL(url).host;
}

export async function webhookHost(context: Context): Promise<string | null> {
  return hostOf(await context.db.read("webhook", webhookUrl));
}

/** Once the receiver has been mended, it hears of the alerts that it refused and that still fire. */
async function resendRefused(tx: Tx, now: number): Promise<void> {
  await lock(tx, "alerts");
  await supersedeMessages(tx, ["abandoned"]);
  await queueMessages(tx, [], now);
}

export function setWebhook(context: Context, actor: Actor, url: string | null): Promise<void> {
  return context.db.write("set webhook", async (tx) => {
    await lock(tx, "alerts");
    const before = await webhookUrl(tx);
    if (before === url) return resendRefused(tx, context.now());
    await replaceWebhook(tx, url);
    await updatePendingMessages(
      tx,
      url
        ? { dueAt: new Date(context.now()), attempts: 0, failure: null }
        : { state: "abandoned", failure: "The webhook was removed." },
    );
    await supersedeMessages(tx, ["delivered", "abandoned"]);
    await queueMessages(tx, [], context.now());
    await recordAudit(tx, {
      actor: actor.name,
      action: "webhook.set",
      subject: "webhook",
      reason: url ? "Set the alert webhook" : "Removed the alert webhook",
      before: { host: hostOf(before) },
      after: { host: hostOf(url) },
    });
  });
}

/** Returns why the message was not taken, or null. */
export async function notify(
  context: Context,
  url: string,
  words: string,
  href: string,
): Promise<Failure | null> {
  const origin = { publicUrl: context.settings.publicUrl, simulated: (await readStatus(context)).simulated };
  return postMessage(url, slackMessage(words, href, origin));
}

export async function sendTestMessage(context: Context): Promise<void> {
  const url = await context.db.read("webhook", webhookUrl);
  if (!url) throw new UserError("No webhook is set.");
  const failure = await notify(context, url, "Test: Shadowboard’s alerts will arrive here.", "/alerts");
  if (failure) throw new UserError(failure.reason);
  await context.db.write("resend refused alerts", (tx) => resendRefused(tx, context.now()));
}
