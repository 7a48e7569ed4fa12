import { HOUR_MS, MINUTE_MS } from "@/lib/time/units";

const FIRST_WAIT_MS = 10_000;
const LONGEST_WAIT_MS = 5 * MINUTE_MS;
const LONGEST_RETRY_AFTER_MS = HOUR_MS;

/** About a day of trying. */
const MAX_ATTEMPTS = 290;

/** Why a message was not taken. Without a `status`, no answer came. */
export type Failure = { reason: string; status?: number; retryAfterMs?: number };

/** A client error would come again, unless it is a timeout or a rate limit. */
function isPermanent(status: number): boolean {
  return status >= 400 && status < 500 && status !== 408 && status !== 429;
}

/** How long to wait after this many failed attempts, or null to give the message up. */
export function retryWait({ status, retryAfterMs }: Failure, attempts: number): number | null {
  if ((status && isPermanent(status)) || attempts >= MAX_ATTEMPTS) return null;
  const backoff = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (attempts - 1));
  return Math.max(backoff, Math.min(LONGEST_RETRY_AFTER_MS, retryAfterMs || 0));
}
