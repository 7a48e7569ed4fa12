import { MINUTE_MS } from "@/lib/time/units";

const MIN_REST_MS = 10_000;
const MAX_REST_MS = 30 * MINUTE_MS;

/** What the database's counters suggest has happened to a table since its last audit. */
export type Hint = "nothing" | "inserts" | "rewrites";

/** The rest after an audit, as a multiple of the time it took: that bounds the load it puts on the game. */
const REST_FACTOR: Record<Hint, number> = { rewrites: 50, inserts: 500, nothing: Number.POSITIVE_INFINITY };

export type Audit = { at: number; tookMs: number };

/** A small table is audited seconds after a change, and any table at least every half hour. */
export function isAuditDue(last: Audit | undefined, hint: Hint, now: number): boolean {
  if (!last) return true;
  const rest = Math.min(MAX_REST_MS, Math.max(MIN_REST_MS, (last.tookMs + 1) * REST_FACTOR[hint]));
  return Math.abs(now - last.at) >= rest;
}
