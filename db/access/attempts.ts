import { eq, lte } from "drizzle-orm";
import type { Tx } from "@/db/database";
import { passwordAttempts } from "@/db/schema/access";
import type { Attempt } from "@/lib/access/attempt-limits";

/** Drops the older attempts and returns the rest, oldest first. */
export async function keepAttemptsAfter(tx: Tx, cutOff: Date): Promise<Attempt[]> {
  await tx.delete(passwordAttempts).where(lte(passwordAttempts.at, cutOff));
  return tx.select().from(passwordAttempts).orderBy(passwordAttempts.at);
}

export async function insertAttempt(tx: Tx, attempt: Attempt): Promise<void> {
  await tx.insert(passwordAttempts).values(attempt);
}

export async function deleteAttempts(tx: Tx, emailDigest: string): Promise<void> {
  await tx.delete(passwordAttempts).where(eq(passwordAttempts.emailDigest, emailDigest));
}
