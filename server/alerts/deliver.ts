import { type Message, nextMessage, updateMessage } from "@/db/alerts/outbox";
import { webhookUrl } from "@/db/alerts/webhook";
import { lock, type Tx } from "@/db/database";
import type { Alert } from "@/lib/alerts/alert";
import { MAX_ATTEMPTS, waitAfter } from "@/lib/alerts/retry";
import { alertWords } from "@/lib/alerts/webhook";
import { POST_TIMEOUT_MS } from "@/server/alerts/post";
import { notify } from "@/server/alerts/webhook";
import type { Context } from "@/server/context";

/** No transaction stays open during a request. Putting the message off this long keeps other instances from it. */
const LEASE_MS = 12 * POST_TIMEOUT_MS;

async function claimNext(
  tx: Tx,
  now: number,
): Promise<{ message: Message; alert: Alert; url: string } | undefined> {
  await lock(tx, "alerts");
  const [next, url] = [await nextMessage(tx), await webhookUrl(tx)];
  if (!next || !url || next.message.dueAt.getTime() > now) return undefined;
  await updateMessage(tx, next.message.id, { dueAt: new Date(now + LEASE_MS) });
  return { ...next, url };
}

/** Sends the messages that are due, in order, and stops at the first that fails. */
export async function deliverAlerts(context: Context, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted) {
    const claimed = await context.db.write("claim alert message", (tx) => claimNext(tx, context.now()));
    if (!claimed) return;
    const { message, alert, url } = claimed;
    const failure = await notify(context, url, alertWords(alert, message.event), alert.href);
    const attempts = message.attempts + 1;
    const dueAt = new Date(context.now() + waitAfter(attempts));
    const state = !failure ? "delivered" : attempts >= MAX_ATTEMPTS ? "abandoned" : undefined;
    await context.db.write("record delivery", (tx) =>
      updateMessage(tx, message.id, { state, attempts, dueAt, failure }),
    );
    if (failure) return;
  }
}
