import type { Failure } from "@/lib/alerts/retry";
import type { SlackMessage } from "@/lib/alerts/webhook";

export const POST_TIMEOUT_MS = 5_000;

const QUOTED_LENGTH = 200;

/** Slack names the cause in a word. Another receiver may send a page, or repeat the address, which is a secret. */
async function causeIn({ body }: Response, url: string): Promise<string> {
  const reader = body?.getReader();
  const first = await reader?.read();
  await reader?.cancel();
  const { pathname, search } = new URL(url);
  const secrets = `${pathname}${search}`.split(/[/?&=]/).filter((part) => part.length >= 8);
  const text = secrets.reduce(
    (rest, part) => rest.replaceAll(part, "…"),
    new TextDecoder().decode(first?.value),
  );
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, QUOTED_LENGTH);
}

/** Returns why the receiver did not take the message, or null. */
export async function postMessage(url: string, message: SlackMessage): Promise<Failure | null> {
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(message),
      redirect: "manual",
      signal: AbortSignal.timeout(POST_TIMEOUT_MS),
    });
    const { ok, status, headers } = response;
    if (ok) {
      await response.body?.cancel();
      return null;
    }
    const cause = await causeIn(response, url).catch(() => "");
    return {
      reason: `The receiver answered with status ${status}${cause && ` (${cause})`}.`,
      status,
      retryAfterMs: Number(headers.get("retry-after")) * 1000,
    };
  } catch (error) {
    const { name, cause } = error as { name: string; cause?: { code?: string } };
    if (name === "TimeoutError")
      return { reason: `The receiver gave no answer within ${POST_TIMEOUT_MS / 1000} seconds.` };
    return { reason: `The receiver could not be reached (${cause?.code ?? name}).` };
  }
}
