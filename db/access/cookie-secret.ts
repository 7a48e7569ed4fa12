import type { Tx } from "@/db/database";
import { cookieSecret } from "@/db/schema/access";

/** The stored secret. The first candidate that any instance offers becomes it. */
export async function settleCookieSecret(tx: Tx, candidate: string): Promise<string> {
  await tx.insert(cookieSecret).values({ secret: candidate }).onConflictDoNothing();
  const [stored] = await tx.select().from(cookieSecret);
  return stored?.secret ?? candidate;
}
