import { MINUTE_MS } from "@/lib/time/units";

export type Attempt = { emailDigest: string; address: string; at: Date };

export const ATTEMPT_MEMORY_MS: number = 15 * MINUTE_MS;

const LIMITS: { sharing: (keyof Attempt)[]; attempts: number; withinMs: number }[] = [
  { sharing: ["emailDigest"], attempts: 10, withinMs: ATTEMPT_MEMORY_MS },
  { sharing: ["address"], attempts: 50, withinMs: ATTEMPT_MEMORY_MS },
  // Hashing is slow by design, and must leave time for the people who are signed in.
  { sharing: [], attempts: 120, withinMs: MINUTE_MS },
];

/** Whole minutes until `next` may be made; 0 if it may now. `earlier` is oldest first. */
export function minutesToWait(next: Attempt, earlier: Attempt[]): number {
  const waits = LIMITS.map(({ sharing, attempts, withinMs }) => {
    const blocking = earlier
      .filter((attempt) => sharing.every((key) => attempt[key] === next[key]))
      .at(-attempts);
    return blocking ? blocking.at.getTime() + withinMs - next.at.getTime() : 0;
  });
  return Math.ceil(Math.max(0, ...waits) / MINUTE_MS);
}
