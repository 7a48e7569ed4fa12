import type { SlackMessage } from "@/lib/alerts/webhook";

export const POST_TIMEOUT_MS = 5_000;

/** Returns why the receiver did not take the message, or null. The address is a secret, so the reason leaves it out. */
export async function postMessage(url: string, message: SlackMessage): Promise<string | null> {
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(message),
      redirect: "manual",
      signal: AbortSignal.timeout(POST_TIMEOUT_MS),
    });
    await response.body?.cancel();
    return response.ok ? null : `The receiver answered with status ${response.status}.`;
  } catch (error) {
    const { name, cause } = error as { name: string; cause?: { code?: string } };
    if (name === "TimeoutError")
      return `The receiver gave no answer within ${POST_TIMEOUT_MS / 1000} seconds.`;
    return `The receiver could not be reached (${cause?.code ?? name}).`;
  }
}
