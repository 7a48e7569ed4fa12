import { MINUTE_MS } from "@/lib/time/units";

const FIRST_WAIT_MS = 10_000;
const LONGEST_WAIT_MS = 5 * MINUTE_MS;

/** About a day of trying. */
export const MAX_ATTEMPTS = 290;

/** How long to wait after this many failed attempts. */
export function waitAfter(attempts: number): number {
  return Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (attempts - 1));
}
