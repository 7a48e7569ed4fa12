import { deleteAttempts, insertAttempt, keepAttemptsAfter } from "@/db/access/attempts";
import { lock, type Tx } from "@/db/database";
import { ATTEMPT_MEMORY_MS, minutesToWait } from "@/lib/access/attempt-limits";
import { UserError } from "@/lib/errors";
import type { Context } from "@/server/context";
import { digestOf } from "@/server/digest";

/** Counts a guess before it is checked, so that guesses sent at once cannot slip past the limit together. */
export function countAttempt(context: Context, email: string, address: string): Promise<void> {
  const attempt = { emailDigest: digestOf(email), address, at: new Date(context.now()) };
  return context.db.write("count password attempt", async (tx) => {
    await lock(tx, "password attempts");
    const earlier = await keepAttemptsAfter(tx, new Date(context.now() - ATTEMPT_MEMORY_MS));
    const minutes = minutesToWait(attempt, earlier);
    if (minutes > 0) throw new UserError(`Too many attempts. Try again in ${minutes} min.`, 429);
    await insertAttempt(tx, attempt);
  });
}

export function forgiveAttempts(tx: Tx, email: string): Promise<void> {
  return deleteAttempts(tx, digestOf(email));
}
