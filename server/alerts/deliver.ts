import { nextMessage, type OutboxEntry, updateMessage, wasFiringHeard } from "@/db/alerts/outbox";
import { webhookUrl } from "@/db/alerts/webhook";
import { lock, type Tx } from "@/db/database";
import type { Alert } from "@/lib/alerts/alert";
import { retryWait } from "@/lib/alerts/retry";
import { alertWords } from "@/lib/alerts/webhook";
import { POST_TIMEOUT_MS } from "@/server/alerts/post";
import { notify } from "@/server/alerts/webhook";
import type { Context } from "@/server/context";

/** No transaction stays open during a request. Putting the message off this long keeps other instances from it. */
const LEASE_MS = 12 * POST_TIMEOUT_MS;

async function claimNext(
  tx: Tx,
  now: number,
): Promise<{ message: OutboxEntry; alert: Alert; url: string; heardFiring: boolean } | undefined> {
  await lock(tx, "alerts");
  const [next, url] = [await nextMessage(tx), await webhookUrl(tx)];
  if (!next || !url || next.message.dueAt.getTime() > now) return undefined;
  await updateMessage(tx, next.message.id, { dueAt: new Date(now + LEASE_MS) });
  return { ...next, url, heardFiring: await wasFiringHeard(tx, next.alert.id) };
}

/** Sends the messages that are due, in order, and stops at the first that must be tried again. */
export async function deliverAlerts(context: Context, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted) {
    const claimed = await context.db.write("claim alert message", (tx) => claimNext(tx, context.now()));
    if (!claimed) return;
    const { message, alert, url, heardFiring } = claimed;
    const failure = await notify(context, url, alertWords(alert, message.event, heardFiring), alert.href);
    const attempts = message.attempts + 1;
    const wait = failure && retryWait(failure, attempts);
    await context.db.write("record delivery", async (tx) => {
      await lock(tx, "alerts");
      // The webhook was replaced during the request, and the message is still owed to the new one.
      if ((await webhookUrl(tx)) !== url) return;
      await updateMessage(tx, message.id, {
        state: !failure ? "delivered" : wait === null ? "abandoned" : undefined,
        attempts,
        dueAt: new Date(context.now() + (wait ?? 0)),
        failure: failure?.reason ?? null,
      });
    });
    if (wait !== null) return;
  }
}
